package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.Words;
import java.util.Arrays;
import java.util.stream.IntStream;

/// A dictionary of strings, or of values of 16 bytes.
///
/// Each entry has a key of two words. That of a short value is the value itself, with its length in the last byte, so
/// it is compared without a loop. That of a longer one is its hash and its negated length.
final class BytesDictionary extends Dictionary {
    private static final int MAX_SHORT = 2 * Long.BYTES - 1;
    private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;

    /// For each short length, the bits of the first and of the second word that belong to the value.
    private static final long[] FIRST_MASKS = masks(0);

    private static final long[] SECOND_MASKS = masks(Long.BYTES);

    private final Layout layout;
    private long[] keys = new long[2 * FIRST_ENTRIES];
    private int[] starts = new int[FIRST_ENTRIES];

    /// Where the next value of the page is.
    private int position;

    BytesDictionary(Layout layout) {
        super(Character.MAX_VALUE);
        this.layout = layout;
    }

    private static long[] masks(int skipped) {
        return IntStream.rangeClosed(0, MAX_SHORT)
                .map(length -> Math.clamp(length - (long) skipped, 0, Long.BYTES))
                .mapToLong(bytes -> bytes == Long.BYTES ? -1L : (1L << (bytes * Byte.SIZE)) - 1)
                .toArray();
    }

    @Override
    int findEasy(byte[] values, int from, int to, int[] codes) {
        if (from == 0) {
            position = 0;
        }
        if (layout.width() != 0) {
            return from;
        }
        char[] table = slots;
        long[] known = keys;
        int shift = shift(table);
        int at = position;
        int index = from;
        for (; index < to; index++) {
            int length = Words.getInt(values, at);
            long first = firstWord(values, at + Integer.BYTES, length);
            long second = secondWord(values, at + Integer.BYTES, length);
            int code = table[(int) (hash(first, second) >>> shift) & (table.length - 1)] - 1;
            if (length > MAX_SHORT || code < 0 || known[2 * code] != first || known[2 * code + 1] != second) {
                break;
            }
            codes[index] = code;
            at += Integer.BYTES + length;
        }
        position = at;
        return index;
    }

    private static long firstWord(byte[] values, int start, int length) {
        return Words.getLong(values, start) & FIRST_MASKS[length & MAX_SHORT];
    }

    private static long secondWord(byte[] values, int start, int length) {
        long bytes = Words.getLong(values, start + Long.BYTES) & SECOND_MASKS[length & MAX_SHORT];
        return bytes | ((long) length << LENGTH_SHIFT);
    }

    private static long hash(long first, long second) {
        return (Long.rotateLeft(second * GOLDEN_RATIO, Integer.SIZE) ^ first) * GOLDEN_RATIO;
    }

    private static long hash(byte[] values, int start, int end) {
        long hash = 0;
        for (int at = start; at < end - Long.BYTES; at += Long.BYTES) {
            hash = hash(Words.getLong(values, at), hash);
        }
        return hash(Words.getLong(values, end - Long.BYTES), hash);
    }

    @Override
    int findOrAdd(byte[] values, int index) {
        int at = position;
        int start = layout.start(at);
        int length = layout.length(values, at);
        position = start + length;
        boolean isShort = length <= MAX_SHORT;
        long first = isShort ? firstWord(values, start, length) : hash(values, start, position);
        long second = isShort ? secondWord(values, start, length) : -length;
        for (int slot = firstSlot(hash(first, second)); slots[slot] != 0; slot = nextSlot(slot)) {
            int code = slots[slot] - 1;
            if (keys[2 * code] == first
                    && keys[2 * code + 1] == second
                    && (isShort || holds(code, values, start, length))) {
                return code;
            }
        }
        if (!append(values, at, position - at)) {
            return FULL;
        }
        keys[2 * size] = first;
        keys[2 * size + 1] = second;
        starts[size] = entries.size() - length;
        return enter();
    }

    private boolean holds(int code, byte[] values, int start, int length) {
        return Arrays.equals(entries.array(), starts[code], starts[code] + length, values, start, start + length);
    }

    @Override
    long hash(int code) {
        return hash(keys[2 * code], keys[2 * code + 1]);
    }

    @Override
    void grow(int capacity) {
        keys = Arrays.copyOf(keys, 2 * capacity);
        starts = Arrays.copyOf(starts, capacity);
    }
}
