package dev.millrace.core.job;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/// A source with its columns and inputs settled.
public interface ReadPlan extends Serializable {
    Schema schema();

    List<Input> inputs();

    /// The same rows with only these columns, by their indexes. A source that can does not convert the others.
    default ReadPlan project(List<Integer> columns) {
        return new Projection(this, columns);
    }

    /// Starts reading the inputs from `firstInput` up to, but not including, `endInput`.
    Feed open(int firstInput, int endInput, JobContext context);

    /// As the other `open`, but only the `needed` columns of the batches have to be filled. They may be none.
    default Feed open(List<Integer> needed, int firstInput, int endInput, JobContext context) {
        return open(firstInput, endInput, context);
    }

    /// As the other `open`s, from the start of an input or from an [end][Feed.Cursor#end] that a feed of this plan
    /// gave.
    default Feed open(Position from, int endInput, JobContext context) {
        return open(IntStream.range(0, schema().size()).boxed().toList(), from, endInput, context);
    }

    /// A plan whose cursors tell their ends overrides this.
    default Feed open(List<Integer> needed, Position from, int endInput, JobContext context) {
        if (from.offset() != 0) {
            throw context.journal().deadEnd("this source cannot go on in the middle of an input");
        }
        return open(needed, from.input(), endInput, context);
    }
}
