package dev.millrace.formats.parquet.read;

import dev.millrace.core.bytes.Words;

/// Decodes DELTA_BINARY_PACKED: a first value, then blocks of differences, each packed in parts of their own width.
final class Deltas {
    private static final int MAX_BLOCK_VALUES = 1 << 24;

    private final PageInput in;
    private final byte[] out;
    private final int width;
    private long last;
    private int done;

    private Deltas(PageInput in, byte[] out, int width) {
        this.in = in;
        this.out = out;
        this.width = width;
    }

    /// Writes `count` plain integers of `width` bytes to the start of `out`, which has padding after them.
    static void decode(PageInput in, int count, byte[] out, int width) {
        long blockValues = in.varint();
        long parts = in.varint();
        Flaw.require(
                parts > 0
                        && parts <= blockValues
                        && blockValues <= MAX_BLOCK_VALUES
                        && blockValues % (parts * Byte.SIZE) == 0,
                "a block of deltas has an impossible size");
        Flaw.require(in.varint() == count, "a page has another number of deltas than of values");
        var deltas = new Deltas(in, out, width);
        deltas.last = in.zigzag();
        Words.putLong(out, 0, deltas.last);
        deltas.done = 1;
        while (deltas.done < count) {
            deltas.block((int) parts, (int) (blockValues / parts), count);
        }
    }

    private void block(int parts, int partValues, int count) {
        long least = in.zigzag();
        int widths = in.take(parts);
        for (int part = 0; part < parts && done < count; part++) {
            int bits = Byte.toUnsignedInt(in.data()[widths + part]);
            Flaw.require(bits <= Long.SIZE, "deltas are packed in over 64 bits");
            int length = Math.min(partValues, count - done);
            int used = Math.ceilDiv(length * bits, Byte.SIZE);
            add(in.take(used), bits, length, least);
            // Not every writer pads the last part.
            in.take(Math.min(in.remaining(), partValues / Byte.SIZE * bits - used));
        }
    }

    private void add(int start, int bits, int length, long least) {
        byte[] data = in.data();
        long mask = bits == Long.SIZE ? -1 : (1L << bits) - 1;
        long value = last;
        for (int i = 0, bit = 0; i < length; i++, bit += bits) {
            int position = start + (bit >>> 3);
            int shift = bit & 7;
            long word = Words.getLong(data, position) >>> shift;
            if (bits > Long.SIZE - Byte.SIZE) {
                word |= Words.getLong(data, position + Long.BYTES) << 1 << (Long.SIZE - 1 - shift);
            }
            value += least + (word & mask);
            Words.putLong(out, (done + i) * width, value);
        }
        last = value;
        done += length;
    }
}
