package dev.millrace.formats.csv.read;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.parse.DefaultValues;
import dev.millrace.formats.parse.Spans;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.value.BadValue;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/// Fills a batch from indexed records, column by column, in tiles of rows that stay in the nearest caches.
final class Converter {
    /// A value that was refused.
    ///
    /// @param record its index in the run of records
    record Refusal(int record, int field, int start, int end, BadValue reason) {}

    static final int MAX_TILE_ROWS = 512;

    private static final int MIN_TILE_ROWS = 64;
    private static final int TILE_CELLS = 2048;

    private final Batch batch;
    private final Field[] fields;
    private final ValueParser[] parsers;
    private final int[] needed;
    private final NullFinder nulls;
    private final boolean blankIsNull;
    private final CsvInput input;
    private final Hints hints;
    /// The first refusal of each record of the tile.
    private final SortedMap<Integer, Refusal> refusals = new TreeMap<>();

    private final boolean nullIsUnusual;

    /// For each column, whether its last tile had no null. The next is then converted without a search for any.
    private final boolean[] hopeful;

    private int firstRow;

    /// The row that `convertRows` is at, for when it throws.
    private int row;

    /// @param needed the columns to fill
    Converter(CsvInput input, Schema schema, List<Integer> needed, NullFinder nulls) {
        this.needed = needed.stream().mapToInt(Integer::intValue).toArray();
        this.batch = new Batch(schema);
        this.fields = schema.fields().toArray(Field[]::new);
        this.parsers = new ValueParser[fields.length];
        this.nulls = nulls;
        this.blankIsNull = input.nulls().blankNumbers();
        this.input = input;
        this.hints = new Hints(input);
        this.hopeful = new boolean[fields.length];
        this.nullIsUnusual = input.nulls().isNoValue();
        Arrays.setAll(parsers, i -> input.parser(fields[i], batch.column(i)));
    }

    /// Starts a batch of `rows` rows, whose raw text in `data` ends at `rawEnd`.
    Batch begin(int rows, byte[] data, int rawEnd) {
        nulls.begin(rawEnd);
        batch.reset(rows);
        for (int column : needed) {
            parsers[column].begin(data);
        }
        return batch;
    }

    /// Converts resolved cells into the rows from `startRow` on.
    ///
    /// @param goOn hears of the first refusal of each record, in the order of the text, for as long as it says so
    void convert(byte[] data, Cells cells, Shape shape, int startRow, Predicate<Refusal> goOn) {
        int width = shape.width();
        int endRow = startRow + cells.count / width;
        Spans[] spans = new Spans[width];
        for (int field = 0; field < width; field++) {
            spans[field] = new Spans(data, cells.starts, cells.ends, field - startRow * width, width);
        }
        int tileRows = Math.clamp(TILE_CELLS / width, MIN_TILE_ROWS, MAX_TILE_ROWS);
        firstRow = startRow;
        refusals.clear();
        for (int from = startRow; from < endRow; from += tileRows) {
            int to = Math.min(endRow, from + tileRows);
            for (int column : needed) {
                int field = shape.fieldOfColumn().get(column);
                if (field < 0) {
                    batch.column(column).spread(from, to, nulls.rows(), 0);
                } else if (!hopeful[column] || parsers[column].parseUsual(spans[field], from, to) < to) {
                    convertColumn(column, field, spans[field], from, to);
                }
            }
            for (int field : shape.blankFields()) {
                requireBlank(field, spans[field], from, to);
            }
            if (!refusals.isEmpty() && !refusals.values().stream().allMatch(goOn)) {
                return;
            }
            refusals.clear();
        }
    }

    private void convertColumn(int column, int field, Spans spans, int from, int to) {
        boolean nullable = fields[column].nullable();
        boolean listed = nullable && nulls.mayHaveNulls(spans, from, to);
        hopeful[column] = nullable && !listed && nullIsUnusual && !parsers[column].takesTextAsItIs();
        int count = listed ? nulls.listValues(spans, from, to) : to - from;
        for (int next = from; next < from + count; next = row + 1) {
            try {
                if (!nullable && parsers[column].takesTextAsItIs()) {
                    convertText(column, spans, next, to);
                } else {
                    convertRows(column, listed ? nulls.values(spans, from) : spans, next, from + count);
                }
                break;
            } catch (BadValue reason) {
                refuse(listed ? nulls.rows()[row - from] : row, field, spans, reason);
            }
        }
        if (count < to - from) {
            batch.column(column).spread(from, to, nulls.rows(), count);
        }
    }

    /// A parser of text would take the spelling of null for a value, so it gets only the rows between the nulls.
    private void convertText(int column, Spans spans, int from, int to) {
        for (int next = from; next < to; next = row + 1) {
            convertRows(column, spans, next, nulls.firstNull(spans, next, to));
            if (row < to) {
                storeDefault(column, spans.starts()[spans.index(row)], spans.ends()[spans.index(row)]);
            }
        }
    }

    /// Stands in for the null that a span spells, or refuses it.
    private void storeDefault(int column, int start, int end) {
        CsvInput.Leniency leniency = start == Cells.MISSING
                ? CsvInput.Leniency.MISSING_AS_DEFAULT
                : start == end ? CsvInput.Leniency.EMPTY_AS_DEFAULT : CsvInput.Leniency.NULL_AS_DEFAULT;
        if (!input.allows(leniency) || !DefaultValues.existFor(fields[column])) {
            throw hints.notNullable(
                    fields[column], start == end ? CsvInput.Option.EMPTY_AS_DEFAULT : CsvInput.Option.NULL_AS_DEFAULT);
        }
        DefaultValues.store(batch.column(column), row);
    }

    private void convertRows(int column, Spans spans, int from, int to) {
        ValueParser parser = parsers[column];
        for (row = parser.parseUsual(spans, from, to); row < to; row = parser.parseUsual(spans, row + 1, to)) {
            int start = spans.starts()[spans.index(row)];
            int end = spans.ends()[spans.index(row)];
            if (parser.takesTextAsItIs()) {
                parser.parse(spans.data(), start, end, row);
            } else {
                parsePadded(column, spans.data(), start, end);
            }
        }
    }

    private void parsePadded(int column, byte[] data, int from, int to) {
        int start = ValueParser.skipPadding(data, from, to);
        int end = ValueParser.trimPadding(data, start, to);
        boolean blank = start == end || nulls.isNull(data, start, end);
        if (blank && !fields[column].nullable()) {
            storeDefault(column, start, end);
        } else if (blank && blankIsNull) {
            batch.column(column).setNull(row);
        } else {
            parsers[column].parse(data, start, end, row);
        }
    }

    private void requireBlank(int field, Spans spans, int from, int to) {
        for (int at = from; at < to; at++) {
            if (spans.starts()[spans.index(at)] != spans.ends()[spans.index(at)]) {
                refuse(at, field, spans, new BadValue("stands in a field that belongs to no column", null));
            }
        }
    }

    private void refuse(int at, int field, Spans spans, BadValue reason) {
        int record = at - firstRow;
        int cell = spans.index(at);
        refusals.merge(
                record,
                new Refusal(record, field, spans.starts()[cell], spans.ends()[cell], reason),
                (known, other) -> known.field < other.field ? known : other);
    }
}
