package dev.millrace.core.local;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.error.JobException;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/// Reads a file by position, or a pipe from its start. Channels are used because an interrupt ends their reads.
final class ChannelReader implements ObjectReader {
    private final FileChannel channel;
    private final ObjectInfo object;
    private final Runnable versionCheck;

    ChannelReader(FileChannel channel, ObjectInfo object, Runnable versionCheck) {
        this.channel = channel;
        this.object = object;
        this.versionCheck = versionCheck;
    }

    @Override
    public InputStream range(long offset, long length) {
        return new BlockInputStream() {
            private long position = offset;

            @Override
            protected int readSome(byte[] target, int start, int limit) throws IOException {
                if (object.isPipe()) {
                    return channel.read(ByteBuffer.wrap(target, start, limit));
                }
                long left = offset + length - position;
                if (left == 0) {
                    return -1;
                }
                int count = Bounce.read(channel, position, target, start, (int) Math.min(limit, left));
                if (count < 0) {
                    throw new EOFException("it changed while it was being read");
                }
                position += count;
                return count;
            }
        };
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw JobException.cannot("close " + object.key(), e);
        }
        versionCheck.run();
    }
}
