package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import java.util.Arrays;

/// Parquet's hybrid of repeated and bit-packed runs, for numbers of 1 to 16 bits.
final class RunLengths {
    /// Numbers are packed so many at a time.
    static final int GROUP = 8;

    private static final int MIN_REPEATS = 2 * GROUP;

    /// As many as a header of one byte can count.
    private static final int MAX_GROUPS = 63;

    private static final int PACKED_FLAG = 1;
    private static final int VARINT_BITS = 7;
    private static final int VARINT_CONTINUES = 0x80;

    private RunLengths() {}

    /// @param numbers with room for a [#GROUP] after the first `count`, which is overwritten
    static void encode(int[] numbers, int count, int bits, ByteOutput out) {
        Arrays.fill(numbers, count, count + GROUP, 0);
        for (int next = 0; next < count; ) {
            next = repeats(numbers, next, count)
                    ? writeRepeated(numbers, next, count, bits, out)
                    : writePacked(numbers, next, count, bits, out);
        }
    }

    private static boolean repeats(int[] numbers, int from, int count) {
        if (count - from < MIN_REPEATS) {
            return false;
        }
        // A few places, tested without a branch, rule out nearly all data that does not repeat.
        int first = numbers[from];
        int differences = (first ^ numbers[from + 1])
                | (first ^ numbers[from + GROUP - 1])
                | (first ^ numbers[from + GROUP + 3])
                | (first ^ numbers[from + MIN_REPEATS - 1]);
        return differences == 0 && runEnd(numbers, from, from + MIN_REPEATS) == from + MIN_REPEATS;
    }

    private static int runEnd(int[] numbers, int from, int limit) {
        int equal = Arrays.mismatch(numbers, from, limit - 1, numbers, from + 1, limit);
        return equal < 0 ? limit : from + equal + 1;
    }

    private static int writeRepeated(int[] numbers, int from, int count, int bits, ByteOutput out) {
        int end = runEnd(numbers, from, count);
        writeVarint((end - from) << 1, out);
        out.write((byte) numbers[from]);
        if (bits > Byte.SIZE) {
            out.write((byte) (numbers[from] >>> Byte.SIZE));
        }
        return end;
    }

    /// Writes an unsigned number, seven bits to a byte.
    static void writeVarint(int value, ByteOutput out) {
        int rest = value;
        for (; rest >>> VARINT_BITS != 0; rest >>>= VARINT_BITS) {
            out.write((byte) (rest | VARINT_CONTINUES));
        }
        out.write((byte) rest);
    }

    private static int writePacked(int[] numbers, int from, int count, int bits, ByteOutput out) {
        byte[] data = out.reserve(1 + MAX_GROUPS * bits);
        int limit = Math.min(count, from + MAX_GROUPS * GROUP);
        int halfBits = bits * GROUP / 2;
        int at = out.size() + 1;
        int next = from;
        do {
            long low = packFour(numbers, next, bits);
            long high = packFour(numbers, next + GROUP / 2, bits);
            // In two steps, because a shift by 64 would be one by 0.
            Words.putLong(data, at, low | (high << (halfBits - 1) << 1));
            Words.putLong(data, at + Long.BYTES, high >>> (Long.SIZE - halfBits));
            at += bits;
            next += GROUP;
        } while (next < limit && !repeats(numbers, next, count));
        data[out.size()] = (byte) ((((next - from) / GROUP) << 1) | PACKED_FLAG);
        out.setSize(at);
        return next;
    }

    private static long packFour(int[] numbers, int from, int bits) {
        long first = numbers[from] | ((long) numbers[from + 1] << bits);
        long second = numbers[from + 2] | ((long) numbers[from + 3] << bits);
        return first | (second << (2 * bits));
    }
}
