package dev.millrace.core.local;

import dev.millrace.core.error.JobException;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.StagedObject;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// Writes straight to standard output, and leaves it open for the next job.
final class StandardOutput implements ObjectWriter {
    private static final String NAME = "to standard output";

    /// An interrupt ends a write to a stalled pipe by closing the channel. A terminal must outlast a cancelled job.
    private final WritableByteChannel channel = !StandardStreams.areTerminal()
            ? new FileOutputStream(FileDescriptor.out).getChannel()
            : Channels.newChannel(new Unclosable(new FileOutputStream(FileDescriptor.out)));

    private long size;

    private static final class Unclosable extends FilterOutputStream {
        Unclosable(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] data, int offset, int length) throws IOException {
            out.write(data, offset, length);
        }

        @Override
        public void close() {}
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        try {
            Bounce.write(channel, size, data, offset, length);
        } catch (IOException e) {
            throw JobException.cannot("write " + NAME, e);
        }
        size += length;
    }

    @Override
    public CompletableFuture<StagedObject> finish() {
        return CompletableFuture.completedFuture(new StagedObject(NAME, size, ChannelWriter.IN_PLACE, List.of()));
    }

    @Override
    public void abort() {}
}
