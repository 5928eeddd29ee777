package dev.millrace.formats.print;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;

/// Prints 64-bit integers for JSON, in quotes where a reader that holds numbers as doubles could change them.
public final class SafeIntegerPrinter implements CellPrinter {
    private static final long MAX_SAFE = (1L << Double.PRECISION) - 1;

    private final boolean signed;
    private final IntegerPrinter bare;
    private boolean allSafe;

    public SafeIntegerPrinter(boolean signed) {
        this.signed = signed;
        this.bare = new IntegerPrinter(signed);
    }

    @Override
    public long prepare(Column column, int rows) {
        // The undefined value of a null row can cost the shortcut, and nothing else.
        long[] values = ((LongColumn) column).values();
        long bits = 0;
        for (int row = 0; row < rows; row++) {
            bits |= magnitude(values[row]);
        }
        allSafe = isSafe(bits);
        return bare.prepare(column, rows) + "\"\"".length();
    }

    private long magnitude(long value) {
        return signed ? Math.abs(value) : value;
    }

    private static boolean isSafe(long magnitude) {
        return (magnitude & ~MAX_SAFE) == 0;
    }

    @Override
    public void print(Column column, Cells cells) {
        if (allSafe) {
            bare.print(column, cells);
        } else {
            printMixed(((LongColumn) column).values(), cells);
        }
    }

    private void printMixed(long[] values, Cells cells) {
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            long value = values[row];
            int quote = isSafe(magnitude(value)) ? 0 : 1;
            int at = cells.start(row);
            text[at] = '"';
            int end = signed ? Digits.putSigned(text, at + quote, value) : Digits.putUnsigned(text, at + quote, value);
            text[end] = '"';
            cells.finish(row, end + quote);
        }
    }
}
