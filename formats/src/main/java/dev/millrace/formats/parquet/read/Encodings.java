package dev.millrace.formats.parquet.read;

import dev.millrace.core.bytes.Words;
import org.apache.parquet.format.Encoding;

/// Brings the values of a page into their plain form, in which slices can share them.
final class Encodings {

    private final PageInput in;
    private final int count;
    private final Buffers.Loan memory;

    private Encodings(PageInput in, int count, Buffers.Loan memory) {
        this.in = in;
        this.count = count;
        this.memory = memory;
    }

    /// Takes `count` values of any type but BOOLEAN, in an encoding that the type allows and that has no dictionary.
    ///
    /// @param width the bytes of each, or zero if they vary
    static Values decode(Encoding encoding, int width, PageInput in, int count, Buffers.Loan memory) {
        if (count == 0) {
            return Values.fixed(in.data(), 0, width);
        }
        var page = new Encodings(in, count, memory);
        return switch (encoding) {
            case PLAIN -> width == 0 ? page.prefixed() : Values.fixed(in.data(), in.take((long) count * width), width);
            case BYTE_STREAM_SPLIT -> page.streams(width);
            case DELTA_BINARY_PACKED -> Values.fixed(page.deltas(width), 0, width);
            case DELTA_LENGTH_BYTE_ARRAY -> page.deltaLengths();
            case DELTA_BYTE_ARRAY -> page.sharedPrefixes(width);
            default -> throw new IllegalArgumentException(encoding + " has no plain form");
        };
    }

    /// Each value follows its length.
    private Values prefixed() {
        Flaw.require(count <= in.remaining() / Integer.BYTES, "a page ends before its values do");
        byte[] offsets = newOffsets();
        for (int i = 0; i < count; i++) {
            Words.putInt(offsets, i * Integer.BYTES, in.take(in.int32()));
        }
        Words.putInt(offsets, count * Integer.BYTES, in.position() + Integer.BYTES);
        return Values.varying(in.data(), offsets, Integer.BYTES);
    }

    /// All first bytes come first, then all second bytes, and so on.
    private Values streams(int width) {
        Flaw.require(in.remaining() == (long) count * width, "the byte streams of a page have the wrong length");
        byte[] data = in.data();
        byte[] joined = memory.take(in.remaining());
        for (int stream = 0; stream < width; stream++) {
            int start = in.take(count);
            for (int i = 0; i < count; i++) {
                joined[i * width + stream] = data[start + i];
            }
        }
        return Values.fixed(joined, 0, width);
    }

    private byte[] deltas(int width) {
        byte[] plain = memory.take((long) count * width);
        Deltas.decode(in, count, plain, width);
        return plain;
    }

    /// All lengths come first, then all bytes. The lengths are turned into offsets where they are.
    private Values deltaLengths() {
        byte[] offsets = deltas(Integer.BYTES);
        for (int i = 0; i < count; i++) {
            Words.putInt(offsets, i * Integer.BYTES, in.take(Words.getInt(offsets, i * Integer.BYTES)));
        }
        Words.putInt(offsets, count * Integer.BYTES, in.position());
        return Values.varying(in.data(), offsets, 0);
    }

    /// Each value is the start of the one before it, and then a suffix of its own.
    private Values sharedPrefixes(int width) {
        byte[] prefixes = deltas(Integer.BYTES);
        Values suffixes = deltaLengths();
        byte[] joined = memory.take(joinedBytes(prefixes, suffixes, width));
        byte[] offsets = newOffsets();
        int previous = 0;
        int position = 0;
        for (int i = 0; i < count; i++) {
            int shared = Words.getInt(prefixes, i * Integer.BYTES);
            int own = suffixes.end(i) - suffixes.start(i);
            System.arraycopy(joined, previous, joined, position, shared);
            System.arraycopy(suffixes.data(), suffixes.start(i), joined, position + shared, own);
            Words.putInt(offsets, i * Integer.BYTES, position);
            previous = position;
            position += shared + own;
        }
        Words.putInt(offsets, count * Integer.BYTES, position);
        return Values.varying(joined, offsets, 0);
    }

    private long joinedBytes(byte[] prefixes, Values suffixes, int width) {
        long total = 0;
        long length = 0;
        for (int i = 0; i < count; i++) {
            int shared = Words.getInt(prefixes, i * Integer.BYTES);
            Flaw.require(shared >= 0 && shared <= length, "a prefix is longer than the value before it");
            length = (long) shared + suffixes.end(i) - suffixes.start(i);
            Flaw.require(width == 0 || length == width, "a value of fixed length has another length");
            total += length;
        }
        return total;
    }

    private byte[] newOffsets() {
        return memory.take((count + 1L) * Integer.BYTES);
    }
}
