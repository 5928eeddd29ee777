package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;

/// Appends bits to a buffer, lowest bit first. The buffer's size counts whole bytes only.
final class BitOutput {
    private static final int BIT_INDEX_MASK = Byte.SIZE - 1;

    private final ByteOutput out;

    /// The fewer than eight bits that follow the buffer's content.
    private long pending;

    private int pendingCount;

    BitOutput(ByteOutput out) {
        this.out = out;
    }

    /// Appends a value that fits in `count` bits, at most 31.
    void write(int value, int count) {
        long bits = pending | ((long) value << pendingCount);
        Words.putLong(out.reserve(Long.BYTES), out.size(), bits);
        keepRest(out.size(), bits, pendingCount + count);
    }

    /// Pads with zeros to a whole byte, and returns the buffer.
    ByteOutput aligned() {
        write(0, -pendingCount & BIT_INDEX_MASK);
        return out;
    }

    /// Appends an even number of tokens. Two fit in a word, which is stored whole however little of it is full.
    void writeTokens(int[] tokens, int start, int end, CodeBook book) {
        int[] entries = book.entries();
        byte[] data = out.reserve((end - start) * Integer.BYTES);
        int size = out.size();
        long bits = pending;
        int count = pendingCount;
        for (int i = start; i < end; i += 2) {
            int first = entries[Tokens.symbolIn(entries, tokens[i])];
            int second = entries[Tokens.symbolIn(entries, tokens[i + 1])];
            long pair = CodeBook.bits(first, tokens[i]) | ((long) CodeBook.bits(second, tokens[i + 1]) << first);
            bits |= pair << count;
            count += CodeBook.size(first + second);
            Words.putLong(data, size, bits);
            size += count >>> 3;
            bits >>>= count & ~BIT_INDEX_MASK;
            count &= BIT_INDEX_MASK;
        }
        keepRest(size, bits, count);
    }

    private void keepRest(int size, long bits, int count) {
        out.setSize(size + count / Byte.SIZE);
        pending = bits >>> (count & ~BIT_INDEX_MASK);
        pendingCount = count & BIT_INDEX_MASK;
    }
}
