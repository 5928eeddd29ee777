package dev.millrace.core.job;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/// A step between source and sink. Rows that it leaves out are counted as filtered.
public interface Transform extends Serializable {
    /// The columns that come out, given those that go in.
    Schema schema(Schema input);

    /// The columns that come out of several in turn.
    static Schema schemaAfter(List<Transform> transforms, Schema input) {
        Schema schema = input;
        for (Transform transform : transforms) {
            schema = transform.schema(schema);
        }
        return schema;
    }

    Run start(Schema input, JobContext context);

    /// One pass of a transform.
    interface Run extends AutoCloseable {
        /// Makes the operator of one worker.
        UnaryOperator<Batch> newOperator();

        /// Called when the workers have ended, whether or not they succeeded.
        @Override
        default void close() {}
    }
}
