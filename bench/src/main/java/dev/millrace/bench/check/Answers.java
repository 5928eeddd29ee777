package dev.millrace.bench.check;

import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.input.Dataset;
import dev.millrace.bench.input.Format;
import dev.millrace.bench.input.Revenue;
import dev.millrace.bench.shape.Column;
import dev.millrace.bench.shape.ColumnType;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/// Checks what a tool says about its own work.
public final class Answers {
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXX][X]")
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT);

    private Answers() {}

    /// Checks a JSON object that has the maximum of each column under the column's name.
    public static void checkMaxima(String json, Dataset dataset) throws RunFailure {
        var maxima = new JsonObject(json);
        List<Column> columns = dataset.input().shape().columns();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            String found = maxima.text(column.name());
            try {
                String expected = dataset.summary().columns().get(i).max();
                expect(
                        "the maximum of " + column.name(),
                        expected,
                        found.isEmpty() ? "" : canonical(found, column.type()));
            } catch (NumberFormatException | DateTimeException e) {
                throw new RunFailure("wrong answer: the maximum of " + column.name() + " is " + found, e);
            }
        }
    }

    /// Checks a JSON object that has the answer to query 1.1 as `revenue`.
    public static void checkRevenue(String json, Dataset dataset) throws IOException, RunFailure {
        expect("the revenue", Revenue.of(dataset), new JsonObject(json).text("revenue"));
    }

    /// Checks that millrace's receipt accounts for every row and byte of `copies` times the dataset.
    public static void checkReceipt(String json, Dataset dataset, int copies) throws RunFailure {
        var receipt = new JsonObject(json);
        expect("rows_read", dataset.summary().rows() * copies, receipt.text("rows_read"));
        expect("rows_written", dataset.summary().rows() * copies, receipt.text("rows_written"));
        // Parquet's page indexes and Bloom filters need not be read.
        if (dataset.input().format() != Format.PARQUET) {
            expect("bytes_read", dataset.bytes() * copies, receipt.text("bytes_read"));
        }
    }

    /// Checks the receipt of a job that may filter.
    public static void checkRows(String json, long read, long rejected) throws RunFailure {
        var receipt = new JsonObject(json);
        expect("rows_read", read, receipt.text("rows_read"));
        expect("rows_rejected", rejected, receipt.text("rows_rejected"));
    }

    /// Fails unless the two have the same text.
    public static void expect(String what, Object expected, Object found) throws RunFailure {
        if (!expected.toString().equals(found.toString())) {
            throw new RunFailure("wrong answer: %s is '%s', not '%s'".formatted(what, found, expected));
        }
    }

    /// Every tool prints values in its own way; this is the summary's way.
    private static String canonical(String text, ColumnType type) {
        return switch (type) {
            case UINT8, UINT32, INT64, LABEL, TEXT -> text;
            case FLOAT64 -> Long.toString(Double.doubleToLongBits(Double.parseDouble(text)));
            case DATE -> Long.toString(LocalDate.parse(text).toEpochDay());
            case SECONDS, MILLIS, MICROS, ZONED ->
                Long.toString(ChronoUnit.MICROS.between(
                        Instant.EPOCH, OffsetDateTime.parse(text.replace(' ', 'T'), TIMESTAMP)));
        };
    }
}
