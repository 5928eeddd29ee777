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
    ///
    /// @param highest the definition level of a value
    static @Nullable Presence of(Runs levels, int rows, int highest) {
        if (highest == 1 && levels.isOneRunOfOnes()) {
            return null;
        }
        var presence = new Presence(highest == 1 ? levels.toBits() : bitsWhere(levels, rows, highest));
        return presence.valuesBefore(rows) == rows ? null : presence;
    }

    private static long[] bitsWhere(Runs levels, int rows, int level) {
        long[] bits = new long[rows / Long.SIZE + 1];
        int[] word = new int[Long.SIZE];
        for (int from = 0; from < rows; from += Long.SIZE) {
            int count = Math.min(Long.SIZE, rows - from);
            levels.read(from, count, word);
            for (int i = 0; i < count; i++) {
                bits[from / Long.SIZE] |= (word[i] == level ? 1L : 0L) << i;
            }
        }
        return bits;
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
