package dev.millrace.formats.csv.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.ClickHouseTypeNames;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Decides whether an object's first records are a header, and which field then feeds which column.
final class HeaderMatch {
    private final CsvInput.Layout layout;
    private final Hints hints;
    private final Schema schema;
    private final String object;
    private final List<Preamble.Row> rows;
    private List<Integer> fieldOfColumn;
    private int headerRows;
    private final boolean dropsUnknown;

    HeaderMatch(CsvInput input, Schema schema, String object, List<Preamble.Row> rows) {
        this.layout = input.layout();
        this.hints = new Hints(input);
        this.schema = schema;
        this.object = object;
        this.rows = rows;
        this.dropsUnknown = input.allows(CsvInput.Leniency.UNKNOWN_COLUMNS);
        this.fieldOfColumn = IntStream.range(0, schema.size()).boxed().toList();
        if (!rows.isEmpty() && layout.header() != CsvInput.Header.NONE) {
            matchHeader(rows.getFirst());
        }
    }

    /// How many of the records are header.
    int rows() {
        return headerRows;
    }

    Shape shape() {
        Set<Integer> used = new HashSet<>(fieldOfColumn);
        if (dropsUnknown && headerRows > 0) {
            List<String> names = rows.getFirst().fields();
            IntStream.range(0, names.size())
                    .filter(field -> !names.get(field).isBlank())
                    .forEach(used::add);
        }
        int needed = Collections.max(used) + 1;
        List<String> first = usualRecord();
        // Delimiters at the end of the first records are taken as the file's habit. Elsewhere they may hide a shift.
        int widest =
                Math.max(needed + 1, headerRows > 0 ? rows.getFirst().fields().size() : 0);
        boolean trailing = layout.trailingDelimiter()
                && first.size() <= widest
                && first.stream().skip(needed).allMatch(String::isEmpty);
        int width = trailing || layout.extraColumns() ? Math.max(needed, first.size()) : needed;

        return new Shape(
                width,
                layout.optionalColumns() ? 1 : layout.extraColumns() ? needed : width,
                layout.extraColumns() ? Integer.MAX_VALUE : width,
                fieldOfColumn,
                IntStream.range(0, layout.extraColumns() ? 0 : width)
                        .filter(field -> !used.contains(field))
                        .boxed()
                        .toList(),
                headerRows > 0 ? rows.getFirst().fields().size() : 0);
    }

    /// The first record below the header, unless most of those that follow have another width and so show it damaged.
    private List<String> usualRecord() {
        List<List<String>> records =
                rows.stream().skip(headerRows).map(Preamble.Row::fields).toList();
        List<Integer> widths = records.stream().map(List::size).toList();
        return records.stream()
                .filter(record ->
                        !layout.extraColumns() && 2 * Collections.frequency(widths, record.size()) > widths.size())
                .findFirst()
                .orElse(records.isEmpty() ? List.of() : records.getFirst());
    }

    private void matchHeader(Preamble.Row header) {
        List<Integer> places = places(header);
        int found = (int) places.stream().filter(field -> field >= 0).count();
        int stranger = dropsUnknown ? -1 : firstStranger(header, places);
        // One loose match is too little to drop a record on.
        boolean doubtful = !layout.header().isCertain()
                && schema.size() == 1
                && !header.fields().contains(schema.field(0).name());
        boolean enough = layout.header() == CsvInput.Header.SOME_NAMES
                ? found > 0 && lacksOnlyNullable(places)
                : found == schema.size();
        if (enough && stranger < 0 && !doubtful) {
            fieldOfColumn = places;
            headerRows = 1;
            if (layout.header() == CsvInput.Header.NAMES_AND_TYPES) {
                matchTypes(header);
            }
            return;
        }
        refuseHeaderBelowTitle();
        boolean inPlace = IntStream.range(0, places.size()).allMatch(i -> places.get(i) < 0 || places.get(i) == i);
        if (layout.header() == CsvInput.Header.PRESENT
                && inPlace
                && header.fields().size() == schema.size()) {
            headerRows = 1;
        } else if (layout.header().isCertain() || 2 * found > schema.size()) {
            throw mismatch(header, places, stranger);
        }
    }

    private boolean lacksOnlyNullable(List<Integer> places) {
        for (int column = 0; column < places.size(); column++) {
            if (places.get(column) < 0 && !schema.field(column).nullable()) {
                return false;
            }
        }
        return true;
    }

    private List<Integer> places(Preamble.Row row) {
        return HeaderNames.places(
                schema.names(), layout.header().isCertain() ? HeaderNames.of(row.fields()) : row.fields());
    }

    /// The first field with a name that is no column's, or -1.
    private static int firstStranger(Preamble.Row header, List<Integer> places) {
        Set<Integer> used = Set.copyOf(places);
        return IntStream.range(0, header.fields().size())
                .filter(field ->
                        !used.contains(field) && !header.fields().get(field).isBlank())
                .findFirst()
                .orElse(-1);
    }

    /// With one column, a value that equals its name is too likely to be taken for a sign.
    private void refuseHeaderBelowTitle() {
        for (Preamble.Row row : rows.subList(1, schema.size() > 1 ? rows.size() : 1)) {
            if (!places(row).contains(-1)) {
                throw at(
                        rows.getFirst(),
                        0,
                        "the header is further down, on line " + row.line(),
                        hints.advise(
                                CsvInput.Option.SKIP_LINES, "skip what stands above it with {} " + (row.line() - 1)));
            }
        }
    }

    private BadRecordException mismatch(Preamble.Row header, List<Integer> places, int stranger) {
        List<String> missing = IntStream.range(0, places.size())
                .filter(column -> places.get(column) < 0)
                .mapToObj(column -> schema.field(column).name())
                .toList();
        byte[] line = String.join(hints.delimiter(), header.fields()).getBytes(UTF_8);
        String remedy = header.fields().size() == 1 && schema.size() > 1
                ? hints.forFieldCount(
                        Arrays.copyOf(line, line.length + Words.PADDING), 0, line.length, 1, schema.size(), true)
                : Hints.join(
                        layout.header().isCertain()
                                ? null
                                : hints.advise(CsvInput.Option.HEADER, "to take the columns by position, use {}"),
                        hints.advise(CsvInput.Option.NO_HEADER, "if this line is data, use {}"));
        if (missing.isEmpty() && stranger >= 0) {
            remedy = Hints.join(hints.advise(CsvInput.Option.UNKNOWN_COLUMNS, "to drop such columns, set {}"), remedy);
        }
        if (missing.isEmpty() && stranger < 0) {
            return at(header, 0, Messages.quote(header.fields().getFirst()) + " may be a header or a value", remedy);
        }
        String lacks = missing.isEmpty() ? "" : "lacks the column " + Messages.quote(missing.getFirst());
        String has = stranger < 0
                ? ""
                : "has " + Messages.quote(header.fields().get(stranger)) + ", which is no other column's name";
        return at(
                header,
                Math.max(0, stranger),
                "the header " + lacks + (lacks.isEmpty() || has.isEmpty() ? "" : " and ") + has,
                remedy);
    }

    private void matchTypes(Preamble.Row header) {
        if (rows.size() < 2 || rows.get(1).fields().size() != header.fields().size()) {
            throw at(header, 0, "the names are not followed by a type for each", null);
        }
        for (int column = 0; column < schema.size(); column++) {
            int field = fieldOfColumn.get(column);
            String spelled = rows.get(1).fields().get(field);
            if (!spells(spelled, schema.field(column))) {
                throw at(
                        rows.get(1),
                        field,
                        "the file has the type " + Messages.quote(spelled) + " where "
                                + (schema.field(column).declared() == null
                                        ? schema.field(column).typeName()
                                        : ClickHouseTypeNames.of(schema.field(column)))
                                + " is declared",
                        null);
            }
        }
        headerRows = 2;
    }

    /// Types are compared as ClickHouse names them: Binary is a String, and the order of an Enum's members is free.
    private static boolean spells(String typeName, Field column) {
        try {
            return typeName.equals(ClickHouseTypeNames.of(column))
                    || ClickHouseTypeNames.ofValues(
                                    Schema.parse("c " + typeName).field(0))
                            .equals(ClickHouseTypeNames.ofValues(column));
        } catch (UsageException _) {
            return false;
        }
    }

    private BadRecordException at(Preamble.Row row, int field, String problem, @Nullable String remedy) {
        var fault = new BadRecordException(
                new BadRecordException.Position(object, row.line(), field + 1, null), problem, remedy);
        return layout.header() == CsvInput.Header.SOME_NAMES ? fault.asMisfit() : fault;
    }
}
