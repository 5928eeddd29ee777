package dev.millrace.formats.parquet.read;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;

/// Copies the entries of a dictionary that indexes name. Each loop is a method of its own, to be compiled early.
final class Lookups {
    private Lookups() {}

    static void requireBelow(int[] indexes, int count, int size) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= indexes[i] | (size - 1 - indexes[i]);
        }
        Flaw.require(signs >= 0, "a page refers to an entry that its dictionary does not have");
    }

    /// Fills `count` rows of `column` from `at` on.
    @SuppressWarnings("IfChainToSwitch") // A switch over types spins classes at its first use.
    static void copy(Column entries, int[] indexes, int count, Column column, int at) {
        if (column instanceof LongColumn longs) {
            copy(((LongColumn) entries).values(), indexes, count, longs.values(), at);
        } else if (column instanceof BytesColumn spans) {
            spans.setData(((BytesColumn) entries).data());
            copy(((BytesColumn) entries).starts(), indexes, count, spans.starts(), at);
            copy(((BytesColumn) entries).ends(), indexes, count, spans.ends(), at);
        } else if (column instanceof DoubleColumn doubles) {
            copy(((DoubleColumn) entries).values(), indexes, count, doubles.values(), at);
        } else if (column instanceof InstantColumn instants) {
            copy(((InstantColumn) entries).seconds(), indexes, count, instants.seconds(), at);
            copy(((InstantColumn) entries).nanos(), indexes, count, instants.nanos(), at);
        } else {
            copy(((Int128Column) entries).highs(), indexes, count, ((Int128Column) column).highs(), at);
            copy(((Int128Column) entries).lows(), indexes, count, ((Int128Column) column).lows(), at);
        }
    }

    private static void copy(long[] entries, int[] indexes, int count, long[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = entries[indexes[i]];
        }
    }

    private static void copy(double[] entries, int[] indexes, int count, double[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = entries[indexes[i]];
        }
    }

    private static void copy(int[] entries, int[] indexes, int count, int[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = entries[indexes[i]];
        }
    }
}
