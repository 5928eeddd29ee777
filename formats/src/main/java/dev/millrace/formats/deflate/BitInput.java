package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import java.io.IOException;
import java.io.InputStream;

/// Reads a stream bit by bit, lowest bit first. Reading past its end is a [TruncatedException].
public final class BitInput {
    private static final int BUFFER_BYTES = 1 << 16;

    private final InputStream source;
    private byte[] data;
    private int limit;

    /// Counts bits from the start of `data`.
    private long position;

    /// How many bytes of the source lie before `data`.
    private long passedBytes;

    private boolean drained;

    public BitInput(InputStream source) {
        this.source = source;
        this.data = new byte[BUFFER_BYTES + Long.BYTES];
    }

    /// An input for [#readInPlace].
    BitInput() {
        this.source = InputStream.nullInputStream();
        this.data = new byte[Long.BYTES];
        this.drained = true;
    }

    /// Turns to the content of `bytes` from `start` on. Positions then refer to its array.
    void readInPlace(ByteOutput bytes, int start) {
        readInPlace(bytes.array(), start, bytes.size());
    }

    /// @param bytes has a word to spare after `end`
    void readInPlace(byte[] bytes, int start, int end) {
        data = bytes;
        limit = end;
        position = (long) start * Byte.SIZE;
    }

    /// Whether a whole byte remains.
    public boolean hasByte() throws IOException {
        fill();
        return position + Byte.SIZE <= (long) limit * Byte.SIZE;
    }

    /// Takes a number of up to 32 bits.
    public int read(int count) throws IOException {
        long bits = peek();
        skip(count);
        return (int) (bits & ((1L << count) - 1));
    }

    /// The next 57 bits or more. Those past the end have no meaning, and [#skip] refuses them.
    long peek() throws IOException {
        fill();
        return Words.getLong(data, byteIndex()) >>> bitIndex();
    }

    void skip(int count) throws TruncatedException {
        position += count;
        if (position > (long) limit * Byte.SIZE) {
            throw new TruncatedException();
        }
    }

    void skipToByte() {
        position = Math.ceilDiv(position, Byte.SIZE) * Byte.SIZE;
    }

    /// Takes 1 to `most` bytes from the start of a byte, and returns how many. They lie in [#data], just before
    /// [#byteIndex].
    int takeBytes(int most) throws IOException {
        fill();
        int count = Math.clamp(limit - byteIndex(), 1, most);
        skip(count * Byte.SIZE);
        return count;
    }

    /// The buffer, for tuned loops. They may read whole words below [#limit], and then [#seek].
    byte[] data() {
        return data;
    }

    int limit() {
        return limit;
    }

    long position() {
        return position;
    }

    int byteIndex() {
        return (int) (position >>> 3);
    }

    /// How many bits of the byte at [#byteIndex] have been taken.
    int bitIndex() {
        return (int) position & (Byte.SIZE - 1);
    }

    void seek(long newPosition) {
        position = newPosition;
    }

    /// Counts bits from the start of the source.
    public long streamPosition() {
        return passedBytes * Byte.SIZE + position;
    }

    /// Goes forward to a [#streamPosition] that the source is known to reach.
    void skipTo(long streamPosition) throws IOException {
        long unreadBytes = streamPosition / Byte.SIZE - passedBytes - limit;
        if (unreadBytes > 0) {
            source.skipNBytes(unreadBytes);
            passedBytes += limit + unreadBytes;
            limit = 0;
        }
        position = streamPosition - passedBytes * Byte.SIZE;
        fill();
    }

    private void fill() throws IOException {
        if (limit - byteIndex() < Long.BYTES && !drained) {
            readSource();
        }
    }

    private void readSource() throws IOException {
        passedBytes += byteIndex();
        limit -= byteIndex();
        System.arraycopy(data, byteIndex(), data, 0, limit);
        position = bitIndex();
        while (limit < Long.BYTES && !drained) {
            int count = source.read(data, limit, BUFFER_BYTES - limit);
            drained = count < 0;
            limit += Math.max(0, count);
        }
    }
}
