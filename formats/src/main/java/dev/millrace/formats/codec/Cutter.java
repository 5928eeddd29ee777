package dev.millrace.formats.codec;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/// Cuts one encoded file into parts that are each a file of the same codec, without decoding it. Together they hold
/// what the file does, and any damage either stays in a part or is thrown here.
public interface Cutter {
    /// Writes what a part has to start with.
    default void startPart(ByteOutput part) {}

    /// Moves about one block, and returns whether the part could end after it.
    ///
    /// @param source supports marks, and has more bytes
    boolean advance(InputStream source, ByteOutput part) throws IOException;

    /// Writes what a part has to end with, unless it ends because the file does.
    default void endPart(ByteOutput part) {}

    /// Moves some bytes, and returns where they start in the part. Those of a file that ends sooner are moved too.
    static int copy(InputStream source, int count, ByteOutput part) throws IOException {
        int start = part.size();
        part.setSize(start + source.readNBytes(part.reserve(count), start, count));
        if (part.size() - start < count) {
            throw new EOFException();
        }
        return start;
    }

    /// Moves a little-endian number of up to four bytes, and returns it.
    static int copyNumber(InputStream source, int bytes, ByteOutput part) throws IOException {
        int start = copy(source, bytes, part);
        return Words.getInt(part.array(), start) & (-1 >>> (Integer.SIZE - Byte.SIZE * bytes));
    }

    /// Passes over the next frame if it is of the skippable kind that Zstandard and LZ4 share.
    static boolean skipFrame(InputStream source) throws IOException {
        byte[] start = Frames.peek(source, 2 * Integer.BYTES);
        if (start.length < 2 * Integer.BYTES || (Words.getInt(start, 0) & ~0xF) != 0x184D2A50) {
            return false;
        }
        source.skipNBytes(start.length + Integer.toUnsignedLong(Words.getInt(start, Integer.BYTES)));
        return true;
    }
}
