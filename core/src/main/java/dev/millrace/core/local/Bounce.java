package dev.millrace.core.local;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;

/// Moves bytes between arrays and files through a native buffer, as the JDK would, but places them in it as they lie in
/// the file's cache lines. The kernel's copy is four times slower on some processors (AMD's Zen 3) if the two differ.
final class Bounce {
    private static final int LINE_BYTES = 64;
    private static final int MAX_BYTES = 256 << 10;
    private static final ThreadLocal<ByteBuffer> BUFFERS = ThreadLocal.withInitial(
            () -> ByteBuffer.allocateDirect(MAX_BYTES + 2 * LINE_BYTES).alignedSlice(LINE_BYTES));

    private Bounce() {}

    /// Reads up to `limit` bytes from `position`, and returns how many, or -1 at the end of the file.
    static int read(FileChannel file, long position, byte[] target, int start, int limit) throws IOException {
        ByteBuffer buffer = buffer(position, limit);
        int count = file.read(buffer, position);
        buffer.get(0, target, start, Math.max(0, count));
        return count;
    }

    /// Writes all the bytes to a channel that stands at `position`.
    static void write(WritableByteChannel file, long position, byte[] data, int start, int length) throws IOException {
        for (int done = 0; done < length; ) {
            ByteBuffer buffer = buffer(position + done, length - done);
            buffer.put(0, data, start + done, buffer.capacity());
            done += buffer.capacity();
            while (buffer.hasRemaining()) {
                file.write(buffer);
            }
        }
    }

    private static ByteBuffer buffer(long position, int wanted) {
        return BUFFERS.get().slice((int) (position % LINE_BYTES), Math.min(wanted, MAX_BYTES));
    }
}
