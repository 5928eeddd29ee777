package dev.millrace.core.batch;

import dev.millrace.core.type.DataType;
import java.util.Arrays;

/// The values of one column of a [Batch]. Arrays may be longer than the batch, and a null row's value is undefined.
public abstract sealed class Column permits LongColumn, DoubleColumn, Int128Column, InstantColumn, BytesColumn {
    private boolean[] nulls = new boolean[0];
    private boolean hasNulls;

    /// Makes an empty column that holds the type.
    public static Column of(DataType type) {
        return switch (type) {
            case DataType.Bool _, DataType.Int _, DataType.Date _, DataType.Time _ -> new LongColumn();
            case DataType.Floating _ -> new DoubleColumn();
            case DataType.Decimal decimal -> decimal.fitsLong() ? new LongColumn() : new Int128Column();
            case DataType.Uuid _ -> new Int128Column();
            case DataType.DateTime _ -> new InstantColumn();
            case DataType.Text _, DataType.FixedText _, DataType.Enumeration _, DataType.Binary _, DataType.Json _ ->
                new BytesColumn();
        };
    }

    public final boolean hasNulls() {
        return hasNulls;
    }

    public final boolean isNull(int row) {
        return nulls[row];
    }

    public final void setNull(int row) {
        nulls[row] = true;
        hasNulls = true;
    }

    /// Spreads out values that were written densely from row `from` on: value `i` goes to `rows[i]`, and every other
    /// row
    /// before `to` becomes null.
    ///
    /// @param rows `count` rising row numbers, none before `from`
    public final void spread(int from, int to, int[] rows, int count) {
        Arrays.fill(nulls, from + count, to, true);
        for (int i = count - 1; i >= 0; i--) {
            boolean wasNull = nulls[from + i];
            nulls[from + i] = true;
            nulls[rows[i]] = wasNull;
        }
        move(from, rows, count);
        hasNulls |= count < to - from;
    }

    /// Moves the value of row `from + i` to `rows[i]`, last first.
    abstract void move(int from, int[] rows, int count);

    static void move(long[] values, int from, int[] rows, int count) {
        for (int i = count - 1; i >= 0; i--) {
            values[rows[i]] = values[from + i];
        }
    }

    static void move(int[] values, int from, int[] rows, int count) {
        for (int i = count - 1; i >= 0; i--) {
            values[rows[i]] = values[from + i];
        }
    }

    final void remove(int[] removed, int rows) {
        for (int i = 0; i < removed.length; i++) {
            int from = removed[i] + 1;
            int length = (i + 1 < removed.length ? removed[i + 1] : rows) - from;
            shift(from, removed[i] - i, length);
            if (hasNulls) {
                System.arraycopy(nulls, from, nulls, removed[i] - i, length);
            }
        }
    }

    /// Moves the values of `length` consecutive rows.
    abstract void shift(int from, int to, int length);

    /// Makes room for `rows` rows that are null where those of `model` are. The caller must fill the others.
    public final void resetLike(Column model, int rows) {
        reset(rows);
        if (model.hasNulls) {
            System.arraycopy(model.nulls, 0, nulls, 0, rows);
            hasNulls = true;
        }
    }

    /// Makes room for `rows` rows, none of them null, which the caller must then fill.
    public final void reset(int rows) {
        if (rows > nulls.length) {
            int capacity = rows + rows / 8;
            nulls = new boolean[capacity];
            allocate(capacity);
        } else if (hasNulls) {
            Arrays.fill(nulls, false);
        }
        hasNulls = false;
    }

    abstract void allocate(int capacity);

    /// Becomes the rows of `source`, a column of the same class, that `rows` lists from `from` up to `to`. Strings stay
    /// where they are, so they are valid for as long as those of `source`.
    public final void gather(Column source, int[] rows, int from, int to) {
        reset(to - from);
        if (source.hasNulls) {
            for (int i = from; i < to; i++) {
                nulls[i - from] = source.nulls[rows[i]];
                hasNulls |= nulls[i - from];
            }
        }
        gatherValues(source, rows, from, to);
    }

    abstract void gatherValues(Column source, int[] rows, int from, int to);

    static void gather(long[] source, long[] target, int[] rows, int from, int to) {
        for (int i = from; i < to; i++) {
            target[i - from] = source[rows[i]];
        }
    }

    static void gather(int[] source, int[] target, int[] rows, int from, int to) {
        for (int i = from; i < to; i++) {
            target[i - from] = source[rows[i]];
        }
    }
}
