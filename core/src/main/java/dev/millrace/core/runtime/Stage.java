package dev.millrace.core.runtime;

import java.util.Locale;
import java.util.concurrent.ThreadFactory;

/// The steps of a job, in the order in which data passes them.
public enum Stage {
    PLAN,
    /// Downloading ranges, on threads of its own.
    FETCH,
    /// Bringing bytes to a worker, from a file, a pipe or a fetched range.
    READ,
    /// Inflating or transcoding a stream, on a thread of its own.
    DECODE,
    GENERATE,
    INDEX,
    CONVERT,
    /// Filtering, joining, grouping and sorting in DuckDB, with the hand-over of rows to and from it.
    QUERY,
    TRANSFORM,
    FORMAT,
    COMPRESS,
    WRITE,
    /// Sending parts, on threads of its own.
    UPLOAD,
    /// Waiting for a warehouse to take in what was uploaded.
    LOAD,
    COMMIT;

    /// The name in reports.
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /// Makes daemon threads named for this stage, such as `fetch-3`.
    public ThreadFactory threads() {
        return Thread.ofPlatform().daemon().name(label() + "-", 0).factory();
    }
}
