package dev.millrace.formats.avro.write;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;

/// Encodes strings and bytes after their length.
final class BytesEncoder extends ColumnEncoder {
    private int[] starts = new int[0];
    private int[] ends = new int[0];

    @Override
    boolean fill(Column column, int rows) {
        var spans = (BytesColumn) column;
        head.data = spans.data();
        head.starts = spans.starts();
        head.ends = spans.ends();
        if (column.hasNulls()) {
            emptyNullSpans(spans, rows);
        }
        long[] words = head.reserve(rows);
        zigzagLengths(head.starts, head.ends, words, rows);
        Varints.toWords(words, rows, Varints.allBits(words, rows));
        return false;
    }

    private static void zigzagLengths(int[] starts, int[] ends, long[] words, int rows) {
        for (int row = 0; row < rows; row++) {
            int length = ends[row] - starts[row];
            words[row] = 2L * length;
        }
    }

    private void emptyNullSpans(BytesColumn spans, int rows) {
        if (starts.length < rows) {
            starts = new int[spans.starts().length];
            ends = new int[starts.length];
        }
        for (int row = 0; row < rows; row++) {
            int kept = (spans.isNull(row) ? 1 : 0) - 1;
            starts[row] = spans.starts()[row] & kept;
            ends[row] = spans.ends()[row] & kept;
        }
        head.starts = starts;
        head.ends = ends;
    }
}
