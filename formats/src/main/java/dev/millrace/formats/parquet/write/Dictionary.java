package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.ByteOutput;
import java.util.Arrays;

/// The distinct values of one column chunk, numbered from 0 as they first appear. It takes page after page for as long
/// as it stays small and saves space.
abstract sealed class Dictionary permits NumberDictionary, BytesDictionary {
    /// Spreads neighbouring numbers evenly over the high bits.
    static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    static final int FIRST_ENTRIES = 128;
    static final int FULL = -1;

    /// The JIT compiles a loop only after many calls, so a page is more than one.
    private static final int VALUES_PER_CALL = 1024;

    private static final int MAX_BYTES = 1 << 20;
    private static final int SLOTS_PER_ENTRY = 4;

    /// The values in plain encoding.
    final ByteOutput entries = new ByteOutput();

    /// An open-addressed table of codes plus one. Zero is a free slot.
    char[] slots = new char[SLOTS_PER_ENTRY * FIRST_ENTRIES];

    int size;

    private final int maxEntries;
    private long savedBytes;

    Dictionary(int maxEntries) {
        this.maxEntries = maxEntries;
    }

    static Dictionary of(Layout layout) {
        return layout.width() == Integer.BYTES || layout.width() == Long.BYTES
                ? new NumberDictionary(layout.width())
                : new BytesDictionary(layout);
    }

    /// Starts afresh for another chunk, in the same memory.
    void clear() {
        Arrays.fill(slots, (char) 0);
        entries.clear();
        size = 0;
        savedBytes = 0;
    }

    final int codeBits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, size - 1));
    }

    /// Gives the code of each value. If that does not pay, it drops the entries that this page added and returns false,
    /// and must not be asked again before [#clear].
    final boolean encode(ByteOutput values, int count, int[] codes) {
        int oldSize = size;
        int oldBytes = entries.size();
        expect(count);
        if (findCodes(values.array(), count, codes)) {
            savedBytes += values.size() - (entries.size() - oldBytes) - (long) count * codeBits() / Byte.SIZE;
            if (savedBytes > 0 || count == 0) {
                return true;
            }
        }
        size = oldSize;
        entries.setSize(oldBytes);
        return false;
    }

    /// Returns false as soon as a value does not fit.
    private boolean findCodes(byte[] values, int count, int[] codes) {
        for (int index = 0; index < count; ) {
            int end = Math.min(count, index + VALUES_PER_CALL);
            index = findEasy(values, index, end, codes);
            if (index < end) {
                codes[index] = findOrAdd(values, index);
                if (codes[index++] == FULL) {
                    return false;
                }
            }
        }
        return true;
    }

    /// Announces a page of so many values.
    void expect(int count) {}

    /// Gives codes for as long as the values are found at the first try, and returns the index at which it stopped. A
    /// page starts with a call of this, and its values come in order.
    abstract int findEasy(byte[] values, int from, int to, int[] codes);

    /// Returns the code of the value at which [#findEasy] stopped, or [#FULL].
    abstract int findOrAdd(byte[] values, int index);

    /// The hash of an entry, whose high bits choose its slot.
    abstract long hash(int code);

    /// Makes room for so many entries in the subclass's arrays.
    abstract void grow(int capacity);

    /// Copies a new value to the entries if it fits. The caller must then note its key, and [#enter] it.
    final boolean append(byte[] values, int from, int length) {
        if (size == maxEntries || length > MAX_BYTES - entries.size()) {
            return false;
        }
        if (size * SLOTS_PER_ENTRY == slots.length) {
            grow(2 * size);
            slots = new char[2 * slots.length];
            for (int code = 0; code < size; code++) {
                place(code);
            }
        }
        entries.write(values, from, length);
        return true;
    }

    /// Returns the code of the value that was appended last.
    final int enter() {
        place(size);
        return size++;
    }

    private void place(int code) {
        int slot = firstSlot(hash(code));
        while (slots[slot] != 0) {
            slot = nextSlot(slot);
        }
        slots[slot] = (char) (code + 1);
    }

    final int firstSlot(long hash) {
        return (int) (hash >>> shift(slots));
    }

    final int nextSlot(int slot) {
        return (slot + 1) & (slots.length - 1);
    }

    /// What turns a hash into a slot.
    static int shift(char[] table) {
        return Long.numberOfLeadingZeros(table.length - 1L);
    }
}
