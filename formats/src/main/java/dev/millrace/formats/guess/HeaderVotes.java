package dev.millrace.formats.guess;

import dev.millrace.formats.csv.read.SampleRecord;
import dev.millrace.formats.infer.ColumnEvidence;
import java.util.List;
import java.util.regex.Pattern;

/// What the columns say of a table's first record.
///
/// @param names the columns in which it has text above numbers, dates or booleans
/// @param values the columns in which it has such a value itself
/// @param lookalikes the columns of text in which it looks like what follows
/// @param oddities the columns in which it has what is seldom a name, though no more can be said
record HeaderVotes(int names, int values, int lookalikes, int oddities) {
    private static final int ROWS_TO_SEE = 30;
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /// A name has at most one short number, as in `Q10` or `2024 sales`.
    private static final Pattern NAME = Pattern.compile("\\D*|\\p{L}\\D*\\d{1,4}\\D*|\\d{4}\\D+");

    private static final int FIRST_YEAR = 1800;
    private static final int LAST_YEAR = 2200;

    /// @param records from the one in question on
    static HeaderVotes of(List<SampleRecord> records, int width) {
        SampleRecord first = records.getFirst();
        List<SampleRecord> below = records.stream()
                .skip(1)
                .filter(record -> record.width() == width)
                .limit(ROWS_TO_SEE)
                .toList();
        if (numbersColumns(first)) {
            return new HeaderVotes(width, 0, 0, 0);
        }
        int names = 0;
        int values = 0;
        int lookalikes = 0;
        int oddities = 0;
        for (int field = 0; field < Math.min(width, first.width()); field++) {
            SampleRecord.Cell cell = first.cells().get(field);
            ColumnEvidence own = evidence(List.of(first), field);
            if (own.looksTyped()) {
                boolean label = labelsPeriod(first, field) && !below.isEmpty() && !isPeriod(below.getFirst(), field);
                names += label ? 1 : 0;
                values += label ? 0 : 1;
            } else if (evidence(below, field).looksTyped()) {
                if (cell.isBlank()) {
                    oddities += field > 0 ? 1 : 0; // The labels of the rows often have no name.
                } else if (isMissing(cell, own)) {
                    values++;
                } else {
                    names++;
                }
            } else if (own.isText() && names == 0 && !isMissing(cell, own)) {
                lookalikes += resembles(first, below, field) ? 1 : 0;
                oddities += isCode(cell, below, field) ? 1 : 0;
            }
        }
        return new HeaderVotes(names, values, lookalikes, oddities);
    }

    /// `,0,1,2` is what a data frame with no names writes above its index and its columns.
    private static boolean numbersColumns(SampleRecord record) {
        boolean counts = record.width() > 2 && record.cells().getFirst().isBlank();
        for (int field = 1; counts && field < record.width(); field++) {
            counts = record.cells().get(field).text().equals(Integer.toString(field - 1));
        }
        return counts;
    }

    /// Whether it is something like an address, a price or a hash, in a column where all have digits.
    private static boolean isCode(SampleRecord.Cell cell, List<SampleRecord> below, int field) {
        return !below.isEmpty()
                && !NAME.matcher(cell.text().strip()).matches()
                && below.stream()
                        .allMatch(record ->
                                DIGITS.matcher(record.cells().get(field).text()).find());
    }

    /// A word for null, a dash or a date of zeros is no name.
    private static boolean isMissing(SampleRecord.Cell cell, ColumnEvidence own) {
        String text = cell.text().strip();
        return (own.isEmpty() && !own.isUnused()) || text.equals("-") || text.startsWith("0000-00-00");
    }

    static ColumnEvidence evidence(List<SampleRecord> records, int field) {
        var evidence = new ColumnEvidence();
        for (SampleRecord record : records) {
            SampleRecord.Cell cell = record.cells().get(field);
            evidence.addCell(cell.data(), cell.start(), cell.end(), cell.quoted(), true);
        }
        return evidence;
    }

    /// Whether the cell is one of a rising series of years or dates, as above the columns of a report.
    private static boolean labelsPeriod(SampleRecord record, int field) {
        return isSeries(record, field - 1) || isSeries(record, field);
    }

    private static boolean isSeries(SampleRecord record, int left) {
        return left >= 0
                && left + 1 < record.width()
                && isPeriod(record, left)
                && isPeriod(record, left + 1)
                && !record.cells()
                        .get(left)
                        .text()
                        .equals(record.cells().get(left + 1).text());
    }

    private static boolean isPeriod(SampleRecord record, int field) {
        String text = record.cells().get(field).text().strip();
        if (text.length() == "2000".length() && DIGITS.matcher(text).matches()) {
            return Integer.parseInt(text) >= FIRST_YEAR && Integer.parseInt(text) < LAST_YEAR;
        }
        // An empty cell below a date says nothing against its being a date too.
        ColumnEvidence evidence = evidence(List.of(record), field);
        return evidence.isEmpty() || evidence.hasDates();
    }

    private static boolean resembles(SampleRecord first, List<SampleRecord> below, int field) {
        String text = first.cells().get(field).text();
        String shape = DIGITS.matcher(text).replaceAll("0");
        return text.contains("://")
                || (text.indexOf('@') > 0 && text.lastIndexOf('.') > text.indexOf('@'))
                || below.stream()
                        .filter(record -> !record.texts().equals(first.texts()))
                        .anyMatch(record -> DIGITS.matcher(
                                        record.cells().get(field).text())
                                .replaceAll("0")
                                .equals(shape));
    }

    /// Whether the record is surely a header.
    boolean isConvincing() {
        return names > 0 && values == 0;
    }

    /// Whether it is a header for all that can be seen. A table of nothing but text is taken to have one.
    boolean isPlausible() {
        return values == 0 && (names > 0 || lookalikes == 0);
    }

    /// Whether it may as well be a header as a row.
    boolean isSplit() {
        return names > 0 ? values > 0 : isPlausible() && oddities > 0;
    }
}
