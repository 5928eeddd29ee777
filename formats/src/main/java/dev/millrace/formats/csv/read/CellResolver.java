package dev.millrace.formats.csv.read;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.Messages;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.ClickHouseTypeNames;
import java.util.List;

/// Trims and unescapes the cells of indexed records, as far as their columns call for it.
final class CellResolver {
    private final Unescaper unescaper;
    private final boolean trimsTabs;
    private final List<Integer> trimmed;

    /// Arrays and tuples are not escaped again in a dialect with backslash sequences.
    private final List<Integer> verbatim;

    private final boolean trims;

    private final boolean refusesBackslash;

    /// The columns in which a value may not start with a quote.
    private final List<Integer> refusingQuotes;

    CellResolver(CsvInput input, Schema schema, List<Integer> needed, Unescaper unescaper) {
        this.unescaper = unescaper;
        this.trims = input.dialect().trim();
        this.refusesBackslash = input.habits().unseen().contains("\\");
        this.refusingQuotes = !input.habits().unseen().contains("\"")
                ? List.of()
                : needed.stream()
                        .filter(column -> Column.of(schema.field(column).type()) instanceof BytesColumn)
                        .toList();
        this.trimsTabs = input.allows(CsvInput.Leniency.TABS_AS_PADDING);
        // Where a blank number is null, the converter looks past padding by itself.
        this.trimmed = needed.stream()
                .filter(column -> !input.nulls().blankNumbers()
                        || Column.of(schema.field(column).type()) instanceof BytesColumn)
                .toList();
        this.verbatim = needed.stream()
                .filter(column ->
                        input.dialect().backslashSequences() && ClickHouseTypeNames.holdsLiterals(schema.field(column)))
                .toList();
    }

    /// @param rawEnd where the raw text in the buffer ends
    void resolve(Cells cells, Shape shape, ByteOutput buffer, int rawEnd) {
        refuseUnseen(cells, shape, buffer.array());
        if (trims) {
            for (int column : trimmed) {
                unescaper.trim(
                        cells, shape.fieldOfColumn().get(column), shape.width(), trimsTabs, buffer.array(), rawEnd);
            }
            for (int field : shape.blankFields()) {
                unescaper.trim(cells, field, shape.width(), trimsTabs, buffer.array(), rawEnd);
            }
        }
        for (int column : verbatim) {
            cells.unmarkEscaped(shape.fieldOfColumn().get(column), shape.width());
        }
        unescaper.unescapeMarked(cells, buffer);
    }

    private void refuseUnseen(Cells cells, Shape shape, byte[] data) {
        for (int i = 0; refusesBackslash && i < cells.escapedCount; i++) {
            int start = cells.starts[cells.escaped[i]];
            int end = cells.ends[cells.escaped[i]];
            if (end - start != 2 || data[start + 1] != 'N') {
                throw new Habits.UnseenMark(Messages.quote(data, start, end), false);
            }
        }
        for (int column : refusingQuotes) {
            for (int cell = shape.fieldOfColumn().get(column); cell >= 0 && cell < cells.count; cell += shape.width()) {
                if (data[cells.starts[cell]] == '"') {
                    throw new Habits.UnseenMark(Messages.quote(data, cells.starts[cell], cells.ends[cell]), true);
                }
            }
        }
    }
}
