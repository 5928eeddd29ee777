package dev.millrace.formats.avro.write;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;

/// Avro's integers: the sign in the lowest bit, then seven bits to a byte, each but the last with its high bit set.
final class Varints {
    static final int BITS_PER_BYTE = 7;

    private Varints() {}

    /// Appends a count or a length.
    static void write(int value, ByteOutput out) {
        long word = word(zigzag(value));
        Words.putLong(out.reserve(Long.BYTES), out.size(), word);
        out.setSize(out.size() + Piece.length(word));
    }

    /// Moves the sign to the lowest bit, so that small negative numbers are short too.
    static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }

    /// Encodes up to 49 bits as the word of a [Piece], without a branch.
    static long word(long bits) {
        long bytes = spread(bits);
        long lastByte = (63L - Long.numberOfLeadingZeros(bytes | 1)) >>> 3;
        return Piece.word(bytes | continuations(lastByte), lastByte + 1);
    }

    /// Replaces each of the first `count` numbers by its [#word].
    ///
    /// @param allBits those of all the numbers together
    static void toWords(long[] numbers, int count, long allBits) {
        if (allBits >>> (2 * BITS_PER_BYTE) == 0) {
            toShortWords(numbers, count);
        } else {
            for (int i = 0; i < count; i++) {
                numbers[i] = word(numbers[i]);
            }
        }
    }

    /// Most lengths and many integers take one byte or two, and a loop this small is one that the JIT runs on vectors.
    private static void toShortWords(long[] numbers, int count) {
        for (int i = 0; i < count; i++) {
            long bits = numbers[i];
            long second = (0x7F - bits) >>> 63;
            numbers[i] = Piece.word((bits + (bits & 0x3F80)) | (second << BITS_PER_BYTE), second + 1);
        }
    }

    /// The bits that are set in any of the first `count` numbers.
    static long allBits(long[] numbers, int count) {
        long bits = 0;
        for (int i = 0; i < count; i++) {
            bits |= numbers[i];
        }
        return bits;
    }

    /// As [#word], for the first `length` bytes of a longer varint.
    static long unfinishedWord(long bits, int length) {
        return Piece.word(spread(bits) | continuations(length), length);
    }

    private static long continuations(long count) {
        return Words.HIGH_BITS & ~(-1L << (count << 3));
    }

    /// Moves each seven bits to a byte of their own, by halving the groups three times.
    private static long spread(long bits) {
        long halves = (bits & 0x000000000FFFFFFFL) | ((bits & 0x00FFFFFFF0000000L) << 4);
        long quarters = (halves & 0x00003FFF00003FFFL) | ((halves & 0x0FFFC0000FFFC000L) << 2);
        return quarters + (quarters & 0x3F803F803F803F80L);
    }
}
