package dev.millrace.core.split;

import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.error.JobException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/// One temporary file that holds many growing ones. Each takes extents of rising size, so it needs next to no memory.
/// The file is readable by its owner only, and on POSIX systems has no name, so even a kill leaves nothing behind.
public final class Spool {
    private static final int FIRST_EXTENT_BYTES = 4 << 10;
    private static final int MAX_DOUBLINGS = 14;
    private static final String ACTION =
            "keep partitions in the temporary directory (-Djava.io.tmpdir in MILLRACE_OPTS)";

    private final FileChannel channel;
    private final ByteBuffer block = ByteBuffer.allocate(256 << 10);
    private long reserved;

    public Spool() {
        try {
            this.channel = FileChannel.open(
                    Files.createTempFile("millrace-", ".spool"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw JobException.cannot(ACTION, e);
        }
    }

    public Entry newEntry() {
        return new Entry();
    }

    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw JobException.cannot(ACTION, e);
        }
    }

    private static int extentBytes(int index) {
        return FIRST_EXTENT_BYTES << Math.min(index, MAX_DOUBLINGS);
    }

    /// The bytes of one file.
    public final class Entry implements ByteSink {
        private final List<Long> extents = new ArrayList<>();
        private long position;
        private long room;
        private long size;

        long size() {
            return size;
        }

        @Override
        public void write(byte[] data, int offset, int length) {
            try {
                for (int done = 0; done < length; ) {
                    if (room == 0) {
                        position = reserved;
                        room = extentBytes(extents.size());
                        reserved += room;
                        extents.add(position);
                    }
                    int count = channel.write(
                            ByteBuffer.wrap(data, offset + done, (int) Math.min(room, length - done)), position);
                    position += count;
                    room -= count;
                    done += count;
                }
                size += length;
            } catch (IOException e) {
                throw JobException.cannot(ACTION, e);
            }
        }

        public void copyTo(ByteSink out) {
            try {
                for (int extent = 0; extent < extents.size(); extent++) {
                    long start = extents.get(extent);
                    copy(start, extent == extents.size() - 1 ? position : start + extentBytes(extent), out);
                }
            } catch (IOException e) {
                throw JobException.cannot(ACTION, e);
            }
        }

        private void copy(long start, long end, ByteSink out) throws IOException {
            for (long at = start; at < end; at += block.position()) {
                if (channel.read(block.clear().limit((int) Math.min(block.capacity(), end - at)), at) < 0) {
                    throw new EOFException("the file was cut short");
                }
                out.write(block.array(), 0, block.position());
            }
        }
    }
}
