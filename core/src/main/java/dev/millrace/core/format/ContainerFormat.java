package dev.millrace.core.format;

import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Saved;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.type.Schema;
import java.io.IOException;

/// A format whose file is more than its batches joined: it regroups them, and ends in a footer. Such a file compresses
/// its own content, and cannot grow once it is finished.
public interface ContainerFormat extends OutputFormat {

    /// What users call the format.
    String name();

    /// Starts a file on `out`.
    Container newContainer(Schema schema, JobContext context, ByteSink out);

    /// Goes on with a file of which `out` holds all up to a [checkpoint][Container#checkpoint].
    Container reopen(Saved checkpoint, Schema schema, JobContext context, ByteSink out);

    /// Whether an existing file of `size` bytes declares its columns as a new one would.
    boolean hasColumns(ObjectReader file, long size, Schema schema) throws IOException;

    /// One file that is being written. One thread at a time uses it. It holds nothing that needs closing.
    interface Container {

        /// Takes what a [Formatter] of the same job made of one batch, and keeps no reference to `data`.
        void add(byte[] data, int offset, int length);

        /// Whether the finished file is sure to be within `maxBytes` if a batch of `length` bytes is still added.
        boolean hasRoom(int length, long maxBytes);

        /// The memory that [#release] would set free.
        long heldBytes();

        /// Stops collecting the rows that are held. They are written in the course of later calls.
        void release();

        /// Writes all rows that have been released.
        void flush();

        /// Tells what the footer must say of the file so far. All its rows must have been released and flushed.
        Saved checkpoint();

        /// Writes the remaining rows and the footer.
        void finish();
    }
}
