package dev.millrace.core.format;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Journal;
import dev.millrace.core.type.Schema;
import java.io.Serializable;

/// How rows become bytes: a format with all of its options, as plain data.
public interface OutputFormat extends Serializable {
    /// Makes a formatter for one thread. Throws a `UsageException` if the options do not suit the schema.
    Formatter newFormatter(Schema schema);

    /// Makes a formatter for one thread of a job, whose meter and log it may use.
    default Formatter newFormatter(Schema schema, JobContext context) {
        return newFormatter(schema);
    }

    /// This format with the random choices of the job's first run, so that it can go on with that run's files.
    default OutputFormat recalled(Journal journal) {
        return this;
    }

    /// A file is its header followed by its batches, each formatted without regard to the others.
    interface Formatter extends AutoCloseable {
        /// Appends what a file starts with, even one without rows.
        default void header(ByteOutput out) {}

        /// Appends what follows the header in a file without rows.
        default void noRows(ByteOutput out) {}

        /// Appends the bytes by which a file of this format and schema can be recognised, if it has rows.
        default void signature(ByteOutput out) {
            header(out);
        }

        /// Appends the rows. A value that the format cannot hold is a `JobException` that names the column.
        void format(Batch batch, ByteOutput out);

        /// Frees native memory.
        @Override
        default void close() {}
    }
}
