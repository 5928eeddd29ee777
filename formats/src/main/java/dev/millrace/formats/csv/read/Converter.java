package dev.millrace.formats.csv.read;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.parse.Spans;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.value.BadValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Fills a batch from indexed records, column by column, in tiles of rows that stay in the L1 cache.
final class Converter {
    /// A value that was refused.
    ///
    /// @param record its index in the run of records
    record Refusal(int record, int field, int start, int end, BadValue reason) {}

    private static final int TILE_CELLS = 2048;
    private static final int MIN_TILE_ROWS = 32;

    private final Batch batch;
    private final CsvInput.Nulls nulls;
    private final byte[] nullText;
    private final Unescaper unescaper;
    private final Hints hints;
    private final ValueParser[] parsers;
    private int rawEnd;
    private @Nullable Refusal refusal;
    private int firstRow;

    Converter(CsvInput input, Schema schema, Unescaper unescaper) {
        this.batch = new Batch(schema);
        this.nulls = input.nulls();
        this.nullText = nulls.bytes();
        this.unescaper = unescaper;
        this.hints = new Hints(input);
        this.parsers = new ValueParser[schema.size()];
        Arrays.setAll(parsers, column -> {
            Field field = schema.field(column);
            return ValueParser.of(field.type(), input.timestamps().get(field.name()), batch.column(column));
        });
    }

    /// Starts a batch of `rows` rows, whose raw text in `data` ends at `textEnd`.
    Batch begin(int rows, byte[] data, int textEnd) {
        rawEnd = textEnd;
        batch.reset(rows);
        for (ValueParser parser : parsers) {
            parser.begin(data);
        }
        return batch;
    }

    /// Converts resolved cells into the rows from `row` on. Returns the first refusal in the order of the text.
    @Nullable
    Refusal convert(byte[] data, Cells cells, Shape shape, int row, boolean validUtf8) {
        int width = shape.width();
        int endRow = row + cells.count / width;
        Spans[] fields = new Spans[width];
        Arrays.setAll(
                fields, field -> new Spans(data, cells.starts, cells.ends, field - row * width, width, validUtf8));
        int[] fieldOfColumn =
                shape.fieldOfColumn().stream().mapToInt(Integer::intValue).toArray();
        int tileRows = Math.max(MIN_TILE_ROWS, TILE_CELLS / width);
        firstRow = row;
        refusal = null;
        for (int from = row; from < endRow && refusal == null; from += tileRows) {
            int to = Math.min(endRow, from + tileRows);
            for (int column = 0; column < parsers.length; column++) {
                convertColumn(column, fieldOfColumn[column], fields[fieldOfColumn[column]], from, to);
            }
            for (int field : shape.blankFields()) {
                requireBlank(field, fields[field], from, to);
            }
        }
        return refusal;
    }

    private void convertColumn(int index, int field, Spans spans, int from, int to) {
        ValueParser parser = parsers[index];
        Column column = batch.column(index);
        boolean nullable = batch.schema().field(index).nullable();
        int end = nullable || parser.takesTextAsItIs() ? findNulls(spans, from, to, index, nullable) : to;
        int row = from;
        try {
            while ((row = parser.parseUsual(spans, row, end)) < end) {
                if (!column.isNull(row)) {
                    parseUnusual(index, spans, row);
                }
                do {
                    row++;
                } while (row < end && column.isNull(row));
            }
            if (end < to) {
                throw hints.notNullable(batch.schema().field(index));
            }
        } catch (BadValue reason) {
            refuse(row, field, spans, reason);
        }
    }

    /// Marks the nulls. In a column that cannot hold them, returns the row of the first; else `to`.
    private int findNulls(Spans spans, int from, int to, int index, boolean nullable) {
        Column column = batch.column(index);
        for (int row = from, cell = spans.index(from); row < to; row++, cell += spans.stride()) {
            int start = spans.starts()[cell];
            int end = spans.ends()[cell];
            if ((end == start || end - start == nullText.length) && isNull(spans.data(), start, end, nullable)) {
                if (!nullable) {
                    return row;
                }
                column.setNull(row);
            }
        }
        return to;
    }

    private boolean isNull(byte[] data, int start, int end, boolean nullable) {
        if (start == end && (!nullable || start == Cells.MISSING)) {
            return start == Cells.MISSING;
        }
        boolean spelled = start == end ? "".equals(nulls.text()) : Syntax.matches(nullText, data, start, end);
        if (spelled && nulls.textInQuotes()) {
            return true;
        }
        return (spelled || (start == end && nulls.bareEmpty())) && !unescaper.isLiteral(data, end, rawEnd);
    }

    private void parseUnusual(int index, Spans spans, int row) {
        byte[] data = spans.data();
        int start = spans.starts()[spans.index(row)];
        int end = spans.ends()[spans.index(row)];
        Field field = batch.schema().field(index);
        if (!parsers[index].takesTextAsItIs()) {
            while (start < end && isPadding(data[start])) {
                start++;
            }
            while (start < end && isPadding(data[end - 1])) {
                end--;
            }
            boolean nullSpelling = start == end || (end - start == nullText.length && isNull(data, start, end, true));
            if (nullSpelling && !field.nullable()) {
                throw hints.notNullable(field);
            }
            if (nullSpelling && nulls.blankNumbers()) {
                batch.column(index).setNull(row);
                return;
            }
        }
        parsers[index].parse(data, start, end, row);
    }

    private static boolean isPadding(byte character) {
        return character == ' ' || character == '\t';
    }

    private void requireBlank(int field, Spans spans, int from, int to) {
        for (int row = from; row < to; row++) {
            if (spans.starts()[spans.index(row)] != spans.ends()[spans.index(row)]) {
                refuse(row, field, spans, new BadValue("stands in a field that belongs to no column", null));
                return;
            }
        }
    }

    private void refuse(int row, int field, Spans spans, BadValue reason) {
        int record = row - firstRow;
        if (refusal == null || record < refusal.record || (record == refusal.record && field < refusal.field)) {
            int cell = spans.index(row);
            refusal = new Refusal(record, field, spans.starts()[cell], spans.ends()[cell], reason);
        }
    }
}
