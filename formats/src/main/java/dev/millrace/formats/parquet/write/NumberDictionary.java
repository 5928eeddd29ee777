package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.Words;
import java.util.Arrays;

/// A dictionary of four or eight bytes for each value. It goes by their bits, so it keeps -0 and 0 apart.
final class NumberDictionary extends Dictionary {
    /// With more, a code would be nearly half as long as its value.
    private static final int MAX_NARROW_ENTRIES = 1 << 14;

    private final int width;
    private long[] keys = new long[FIRST_ENTRIES];

    NumberDictionary(int width) {
        super(width == Integer.BYTES ? MAX_NARROW_ENTRIES : Character.MAX_VALUE);
        this.width = width;
    }

    @Override
    boolean findCodes(byte[] values, int count, int[] codes) {
        for (int i = findKnown(values, 0, count, codes); i < count; i = findKnown(values, i + 1, count, codes)) {
            if (!append(values, i * width, width)) {
                return false;
            }
            keys[size] = key(values, i, width == Long.BYTES);
            codes[i] = enter();
        }
        return true;
    }

    /// Returns the index of the first value that is new, or `count`.
    private int findKnown(byte[] values, int from, int count, int[] codes) {
        char[] table = slots;
        long[] known = keys;
        int shift = shift(table);
        boolean wide = width == Long.BYTES;
        for (int i = from; i < count; i++) {
            long key = key(values, i, wide);
            int slot = (int) ((key * GOLDEN_RATIO) >>> shift);
            int code = table[slot & (table.length - 1)] - 1;
            if (code < 0 || known[code] != key) {
                code = probe(key, slot);
                if (code < 0) {
                    return i;
                }
            }
            codes[i] = code;
        }
        return count;
    }

    /// Returns -1 for a new value.
    private int probe(long key, int firstSlot) {
        for (int slot = firstSlot; ; slot = (slot + 1) & (slots.length - 1)) {
            int code = slots[slot] - 1;
            if (code < 0 || keys[code] == key) {
                return code;
            }
        }
    }

    private static long key(byte[] values, int index, boolean wide) {
        return wide ? Words.getLong(values, index * Long.BYTES) : Words.getInt(values, index * Integer.BYTES);
    }

    @Override
    long hash(int code) {
        return keys[code] * GOLDEN_RATIO;
    }

    @Override
    void grow(int capacity) {
        keys = Arrays.copyOf(keys, capacity);
    }
}
