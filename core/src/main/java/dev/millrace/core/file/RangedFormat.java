package dev.millrace.core.file;

import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputObjects;
import dev.millrace.core.job.Feed;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.function.Supplier;

/// A format whose objects say where their parts lie. It fetches those that it needs, and is given no stream.
public interface RangedFormat extends InputFormat {
    /// Starts one pass over the objects. Only the `needed` columns of the batches are filled.
    ///
    /// @param firstInput the index among the plan's inputs of the first of these objects
    Feed open(Schema schema, List<Integer> needed, InputObjects objects, int firstInput);

    /// The same format, free to leave out rows that lie outside any of these ranges. They replace any earlier ones.
    default RangedFormat within(List<ValueRange> ranges) {
        return this;
    }

    @Override
    default Supplier<ChunkParser> open(Schema schema, JobContext context) {
        throw new UnsupportedOperationException("this format is read by ranges");
    }
}
