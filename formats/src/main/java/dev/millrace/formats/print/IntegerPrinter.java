package dev.millrace.formats.print;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;

/// Prints integers of any width.
final class IntegerPrinter extends ValuePrinter {
    private final boolean signed;

    /// The prepared column's digits, if all its values have at most eight and no sign, as most integers do.
    private long[] digits = new long[0];

    private boolean allShort;

    IntegerPrinter(boolean signed) {
        super(Digits.MAX_LENGTH, DIGITS + "-");
        this.signed = signed;
    }

    @Override
    public long prepare(Column column, int rows) {
        long[] values = ((LongColumn) column).values();
        allShort = areShort(values, rows);
        if (!allShort) {
            return Digits.MAX_LENGTH;
        }
        if (digits.length < rows) {
            digits = new long[values.length];
        }
        Digits.spread(values, digits, rows);
        return Long.BYTES;
    }

    /// Has no branch, so the JIT runs it on vectors.
    private static boolean areShort(long[] values, int rows) {
        long signs = 0;
        for (int row = 0; row < rows; row++) {
            signs |= values[row] | (Digits.TEN_TO_8 - 1 - values[row]);
        }
        return signs >= 0;
    }

    @Override
    public void print(Column column, Cells cells) {
        long[] values = ((LongColumn) column).values();
        if (allShort) {
            printSpread(digits, cells);
        } else if (signed) {
            printSigned(values, cells);
        } else {
            printUnsigned(values, cells);
        }
    }

    private static void printSpread(long[] digits, Cells cells) {
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            cells.finish(row, Digits.putSpread(text, cells.start(row), digits[row]));
        }
    }

    private static void printSigned(long[] values, Cells cells) {
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            cells.finish(row, Digits.putSigned(text, cells.start(row), values[row]));
        }
    }

    private static void printUnsigned(long[] values, Cells cells) {
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            cells.finish(row, Digits.putUnsigned(text, cells.start(row), values[row]));
        }
    }
}
