package dev.millrace.profile.log;

import dev.millrace.core.error.JobException;
import dev.millrace.core.job.Source;
import dev.millrace.profile.Frame;
import dev.millrace.profile.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// The logs in one directory. Any number of threads and processes may use them at once, and reading creates nothing.
public final class QueryLogs {
    private static final long RESCAN_NANOS = 100_000_000;

    private final Path directory;
    private final QueryFiles queries;
    private final TraceFiles traces;
    private final Map<Long, Frame> frames = new ConcurrentHashMap<>();
    private final Set<Path> scanned = new HashSet<>();
    private long nextScanNanos = System.nanoTime();

    public QueryLogs(Path directory) {
        this.directory = directory.toAbsolutePath();
        this.queries = new QueryFiles(this.directory, QueryFiles.SEGMENT_BYTES);
        this.traces = new TraceFiles(this.directory, TraceFiles.MAX_BYTES);
    }

    /// Adds a row to the query log, and the job's samples to the trace log. The oldest of each make room.
    ///
    /// @throws JobException if the directory cannot be written
    public void append(QueryEntry entry, @Nullable Profile profile) {
        try {
            if (profile != null) {
                traces.add(entry.queryId(), profile);
                expectNewFrames();
            }
            queries.append(entry);
        } catch (IOException e) {
            throw JobException.cannot("write the query log in " + directory, e);
        }
    }

    /// `system.query_log`, oldest first.
    public Source queryLog() {
        return new LogSource(LogSource.Table.QUERY_LOG, directory.toString());
    }

    /// `system.trace_log`, oldest first.
    public Source traceLog() {
        expectNewFrames();
        return new LogSource(LogSource.Table.TRACE_LOG, directory.toString());
    }

    /// The class and method at an address of the trace log, or an empty string.
    public String symbol(long address) {
        Frame frame = frame(address);
        return frame == null ? "" : frame.symbol();
    }

    /// The file and line at an address of the trace log, or an empty string.
    public String line(long address) {
        Frame frame = frame(address);
        return frame == null ? "" : frame.line();
    }

    private @Nullable Frame frame(long address) {
        if (!frames.containsKey(address)) {
            scan();
        }
        return frames.get(address);
    }

    private synchronized void expectNewFrames() {
        nextScanNanos = System.nanoTime();
    }

    /// Pauses between scans, so that a column of unknown addresses does not list the directory for each row.
    private synchronized void scan() {
        if (System.nanoTime() - nextScanNanos >= 0) {
            for (Path file : traces.list()) {
                if (scanned.add(file)) {
                    TraceFormat.readFrames(file).forEach(frame -> frames.put(frame.address(), frame));
                }
            }
            nextScanNanos = System.nanoTime() + RESCAN_NANOS;
        }
    }
}
