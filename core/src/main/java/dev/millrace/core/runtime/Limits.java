package dev.millrace.core.runtime;

import dev.millrace.core.error.UsageException;
import java.io.Serializable;

/// Bounds that a user has put on transfers and on parallel work. Zero leaves a figure to the job.
///
/// @param downloads the most downloads at once, over all the objects of a job
/// @param rangeBytes the size of each download; at least 16 KiB and at most half of the memory for downloads is used
/// @param partsInFlight the most parts of one file that are on their way
/// @param minPartBytes the least size of a part; at least 5 MiB and at most 1 GiB is used
/// @param serialParsing whether only one thread at a time parses
/// @param serialFormatting whether only one thread at a time formats and compresses
public record Limits(
        int downloads,
        long rangeBytes,
        int partsInFlight,
        long minPartBytes,
        boolean serialParsing,
        boolean serialFormatting)
        implements Serializable {
    public static final Limits NONE = new Limits(0, 0, 0, 0, false, false);

    public Limits {
        if (downloads < 0 || rangeBytes < 0 || partsInFlight < 0 || minPartBytes < 0) {
            throw new UsageException("a limit on transfers cannot be negative");
        }
    }
}
