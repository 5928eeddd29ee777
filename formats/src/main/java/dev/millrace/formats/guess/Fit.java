package dev.millrace.formats.guess;

import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.csv.read.SampleRecord;
import java.util.List;
import java.util.stream.Stream;

/// How well a dialect cuts the start of an object into a table.
record Fit(CsvDialect dialect, List<SampleRecord> records, int width) {
    private static final int CELLS_TO_JUDGE = 200;
    private static final double DAMAGE_TO_EXPECT = 0.1;

    static Fit of(CsvDialect dialect, Excerpt excerpt, int maxRecords) {
        List<SampleRecord> records = excerpt.records(dialect, maxRecords);
        return new Fit(dialect, records, Top.usualWidth(records));
    }

    /// The share of the records from `first` on that have the usual width.
    double regularity(int first) {
        List<SampleRecord> rest = records.subList(first, records.size());
        return (double) rest.stream().filter(record -> Top.spans(record, width)).count() / Math.max(1, rest.size());
    }

    /// Higher is better, and zero is no table of several columns. A table that starts on the first line beats any that
    /// needs a title explained away.
    double score() {
        if (width < 2) {
            return 0;
        }
        int first = 0;
        while (!Top.spans(records.get(first), width)) {
            first++;
        }
        boolean regular = regularity(first) >= 1 - DAMAGE_TO_EXPECT;
        if (records.getFirst().width() == 1 && !(regular && records.size() - first > 1)) {
            return 0;
        }
        return (regular && first == 0 ? 1 : 0) + (regularity(0) + regularity(first)) / 2 + tidiness() / 2;
    }

    /// The share of cells that hold nothing which looks like the syntax of another dialect.
    private double tidiness() {
        List<SampleRecord.Cell> cells = records.stream()
                .flatMap(record -> record.cells().stream())
                .limit(CELLS_TO_JUDGE)
                .toList();
        return (double) cells.stream().filter(Fit::isTidy).count() / cells.size();
    }

    private static boolean isTidy(SampleRecord.Cell cell) {
        byte[] data = cell.data();
        for (int at = cell.start(); at < cell.end() && !cell.quoted(); at++) {
            // Prose has a space after a comma, and a number has digits around it.
            boolean odd = data[at] == ','
                    ? data[at + 1] != ' ' && !(at > cell.start() && isDigit(data[at - 1]) && isDigit(data[at + 1]))
                    : "\t;|\"\001".indexOf(data[at]) >= 0;
            if (odd) {
                return false;
            }
        }
        return true;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    Stream<SampleRecord.Cell> quotedCells() {
        return records.stream().flatMap(record -> record.cells().stream()).filter(SampleRecord.Cell::quoted);
    }
}
