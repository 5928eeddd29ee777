package dev.millrace.formats.print;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;

/// Prints integers of any width.
final class IntegerPrinter extends ValuePrinter {
    private final boolean signed;

    IntegerPrinter(boolean signed) {
        super(Digits.MAX_LENGTH, DIGITS + "-");
        this.signed = signed;
    }

    @Override
    public void print(Column column, Cells cells) {
        long[] values = ((LongColumn) column).values();
        if (signed) {
            printSigned(values, cells);
        } else {
            printUnsigned(values, cells);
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
