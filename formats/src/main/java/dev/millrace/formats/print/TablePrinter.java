package dev.millrace.formats.print;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import java.util.Arrays;
import java.util.function.IntFunction;

/// Prints the types that have at most 256 values, by looking up their text.
final class TablePrinter extends ValuePrinter {
    private static final int LENGTH_SHIFT = 56;

    static final TablePrinter BOOL = new TablePrinter(0, 1, value -> value == 0 ? "false" : "true", "truefals");
    static final TablePrinter INT8 = new TablePrinter(Byte.MIN_VALUE, Byte.MAX_VALUE, Integer::toString, DIGITS + "-");
    static final TablePrinter UINT8 = new TablePrinter(0, 255, Integer::toString, DIGITS);

    /// For each value from `min` up, its text in the low bytes and the text's length in the highest.
    private final long[] words;

    private final int min;

    private TablePrinter(int min, int max, IntFunction<String> spelling, String alphabet) {
        super("false".length(), alphabet);
        this.min = min;
        this.words = new long[max - min + 1];
        for (int value = min; value <= max; value++) {
            String text = spelling.apply(value);
            byte[] padded = Arrays.copyOf(text.getBytes(US_ASCII), Long.BYTES);
            words[value - min] = Words.getLong(padded, 0) | ((long) text.length() << LENGTH_SHIFT);
        }
    }

    @Override
    public void print(Column column, Cells cells) {
        long[] values = ((LongColumn) column).values();
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            int at = cells.start(row);
            long word = words[(int) values[row] - min];
            Words.putLong(text, at, word);
            cells.finish(row, at + (int) (word >>> LENGTH_SHIFT));
        }
    }
}
