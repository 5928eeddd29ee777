package dev.millrace.formats.avro.write;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;

/// Avro's integers: the sign in the lowest bit, then seven bits to a byte, each but the last with its high bit set.
final class Varints {
    static final int MAX_BYTES = 10;

    private static final int BITS_PER_BYTE = 7;
    private static final int BITS_PER_WORD = Long.BYTES * BITS_PER_BYTE;

    private Varints() {}

    static void write(long value, ByteOutput out) {
        out.setSize(put(out.reserve(MAX_BYTES), out.size(), value));
    }

    /// Writes the value and returns its end. Up to a word after the end is overwritten. Below 2^55, no branch depends
    /// on the length.
    static int put(byte[] data, int at, long value) {
        long bits = (value << 1) ^ (value >> 63);
        if (bits >>> BITS_PER_WORD != 0) {
            return putLarge(data, at, bits);
        }
        long word = spread(bits);
        int lastByte = (63 - Long.numberOfLeadingZeros(word | 1)) >>> 3;
        Words.putLong(data, at, word | (Words.HIGH_BITS & ~(-1L << (lastByte << 3))));
        return at + lastByte + 1;
    }

    private static int putLarge(byte[] data, int at, long bits) {
        Words.putLong(data, at, spread(bits) | Words.HIGH_BITS);
        // The 64th bit lands just where the ninth byte says whether a tenth follows, and that one can only be 1.
        data[at + Long.BYTES] = (byte) (bits >>> BITS_PER_WORD);
        data[at + Long.BYTES + 1] = 1;
        return at + Long.BYTES + 1 + (int) (bits >>> 63);
    }

    /// Moves each seven of the low 56 bits to a byte of their own, by halving the groups three times.
    private static long spread(long bits) {
        long halves = (bits & 0x000000000FFFFFFFL) | ((bits & 0x00FFFFFFF0000000L) << 4);
        long quarters = (halves & 0x00003FFF00003FFFL) | ((halves & 0x0FFFC0000FFFC000L) << 2);
        return quarters + (quarters & 0x3F803F803F803F80L);
    }

    /// The end of the varint that starts at `at`.
    static int end(byte[] data, int at) {
        int last = at;
        while (data[last] < 0) {
            last++;
        }
        return last + 1;
    }

    /// Reads the length of a string.
    static int length(byte[] data, int at) {
        long bits = 0;
        for (int position = end(data, at) - 1; position >= at; position--) {
            bits = (bits << BITS_PER_BYTE) | (data[position] & 0x7F);
        }
        return (int) (bits >>> 1);
    }
}
