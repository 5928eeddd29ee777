package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A dictionary of four or eight bytes for each value. It goes by their bits, so it keeps -0 and 0 apart.
final class NumberDictionary extends Dictionary {
    /// With more, a code would be nearly half as long as its value.
    private static final int MAX_NARROW_ENTRIES = 1 << 14;

    private static final int SHORTCUTS = 1 << 12;

    /// No `int` has such high bits.
    private static final long NO_SHORTCUT = Long.MIN_VALUE;

    private final int width;
    private long[] shortcutMemory = new long[0];
    private long[] keys = new long[FIRST_ENTRIES];

    /// Small numbers and dates seldom share their low bits, and then those can choose a place, which holds the value
    /// xor its code. Xor with the value gives the code back, and with any other value a larger number.
    private long @Nullable [] shortcuts;

    NumberDictionary(int width) {
        super(width == Integer.BYTES ? MAX_NARROW_ENTRIES : Character.MAX_VALUE);
        this.width = width;
    }

    @Override
    int findEasy(byte[] values, int from, int to, int[] codes) {
        return shortcuts == null
                ? findByHash(values, from, to, codes)
                : findByShortcut(shortcuts, values, from, to, codes);
    }

    private int findByHash(byte[] values, int from, int to, int[] codes) {
        char[] table = slots;
        long[] known = keys;
        int shift = shift(table);
        boolean wide = width == Long.BYTES;
        for (int index = from; index < to; index++) {
            long key = key(values, index, wide);
            int code = table[(int) ((key * GOLDEN_RATIO) >>> shift) & (table.length - 1)] - 1;
            if (code < 0 || known[code] != key) {
                return index;
            }
            codes[index] = code;
        }
        return to;
    }

    private static int findByShortcut(long[] table, byte[] values, int from, int to, int[] codes) {
        for (int index = from; index < to; index++) {
            int value = Words.getInt(values, index * Integer.BYTES);
            long code = table[value & (table.length - 1)] ^ value;
            if (Long.compareUnsigned(code, SHORTCUTS) >= 0) {
                return index;
            }
            codes[index] = (int) code;
        }
        return to;
    }

    @Override
    int findOrAdd(byte[] values, int index) {
        long key = key(values, index, width == Long.BYTES);
        for (int slot = firstSlot(key * GOLDEN_RATIO); slots[slot] != 0; slot = nextSlot(slot)) {
            if (keys[slots[slot] - 1] == key) {
                return slots[slot] - 1;
            }
        }
        if (!append(values, index * width, width)) {
            return FULL;
        }
        keys[size] = key;
        addShortcut(key, size);
        return enter();
    }

    /// The first clash ends the shortcuts, so there are never more codes than places.
    private void addShortcut(long key, int code) {
        int place = (int) key & (SHORTCUTS - 1);
        if (shortcuts != null && shortcuts[place] == NO_SHORTCUT) {
            shortcuts[place] = key ^ code;
        } else {
            shortcuts = null;
        }
    }

    @Override
    void clear() {
        super.clear();
        shortcuts = null;
    }

    @Override
    void expect(int count) {
        if (size == 0 && count >= SHORTCUTS && width == Integer.BYTES) {
            shortcutMemory = shortcutMemory.length == 0 ? new long[SHORTCUTS] : shortcutMemory;
            shortcuts = shortcutMemory;
            Arrays.fill(shortcuts, NO_SHORTCUT);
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
