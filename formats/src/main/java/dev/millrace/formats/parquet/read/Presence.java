package dev.millrace.formats.parquet.read;

import org.jspecify.annotations.Nullable;

/// Which rows of a page have a value.
final class Presence {
    private final long[] bits;

    /// For each word, how many values come before it.
    private final int[] before;

    private Presence(long[] bits) {
        this.bits = bits;
        this.before = new int[bits.length];
        for (int word = 1; word < bits.length; word++) {
            before[word] = before[word - 1] + Long.bitCount(bits[word - 1]);
        }
    }

    /// Returns null if all rows have a value.
    static @Nullable Presence of(Runs levels, int rows) {
        if (levels.isOneRunOfOnes()) {
            return null;
        }
        var presence = new Presence(levels.toBits());
        return presence.valuesBefore(rows) == rows ? null : presence;
    }

    int valuesBefore(int row) {
        return before[row / Long.SIZE] + Long.bitCount(bits[row / Long.SIZE] & ((1L << row) - 1));
    }

    /// Lists those of the `count` rows from `from` on that have a value, renumbered so that `from` is `at`.
    void list(int from, int count, int at, int[] rows) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            rows[found] = at + i;
            found += (int) (bits[(from + i) / Long.SIZE] >>> (from + i)) & 1;
        }
    }
}
