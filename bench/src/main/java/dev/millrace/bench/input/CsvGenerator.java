package dev.millrace.bench.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.bench.shape.Cells;
import dev.millrace.bench.shape.Column;
import dev.millrace.bench.shape.Shape;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Writes the rows of a shape as CSV, to one file after another, and tallies them on the way.
final class CsvGenerator implements Cells {
    private static final long SEED = 0x6d696c6c72616365L;
    private static final int FLUSH_CHARS = 1 << 16;
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
    private static final DateTimeFormatter MILLIS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS");
    private static final DateTimeFormatter MICROS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS");
    private static final DateTimeFormatter ZONED = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSxxx");

    private final Dialect dialect;
    private final String numberQuote;
    private final List<Column> columns;
    private final Shape.Rows rows;
    private final List<Tally> tallies;
    private final StringBuilder text = new StringBuilder();
    private long rowCount;
    private int column;

    CsvGenerator(Shape shape, Dialect dialect) {
        this.dialect = dialect;
        numberQuote = dialect.quotesNumbers() ? "\"" : "";
        columns = shape.columns();
        rows = shape.rows(new SplittableRandom(SEED));
        tallies = Stream.generate(Tally::new).limit(columns.size()).toList();
    }

    /// Writes a whole file, uncompressed, with the next `count` rows.
    void write(long count, OutputStream out) throws IOException {
        if (dialect.hasHeader()) {
            text.append(columns.stream().map(Column::name).collect(Collectors.joining("\",\"", "\"", "\"")));
            text.append(dialect.newline());
        }
        for (long row = 1; row <= count; row++) {
            column = 0;
            rows.next(this);
            text.append(dialect.newline());
            if (text.length() >= FLUSH_CHARS || row == count) {
                out.write(text.toString().getBytes(UTF_8));
                text.setLength(0);
            }
        }
        rowCount += count;
    }

    Summary summary() {
        return new Summary(rowCount, tallies.stream().map(Tally::summary).toList());
    }

    @Override
    public void integer(long value) {
        nextCell().add(value);
        text.append(numberQuote).append(value).append(numberQuote);
    }

    @Override
    public void floating(double value) {
        nextCell().add(value);
        text.append(numberQuote).append(value).append(numberQuote);
    }

    @Override
    public void date(long epochDay) {
        nextCell().add(epochDay);
        quote(LocalDate.ofEpochDay(epochDay).toString());
    }

    @Override
    public void timestamp(long epochMicros) {
        timestamp(epochMicros, ZoneOffset.UTC);
    }

    @Override
    public void timestamp(long epochMicros, ZoneOffset offset) {
        DateTimeFormatter format = switch (columns.get(column).type()) {
            case SECONDS -> SECONDS;
            case MILLIS -> MILLIS;
            case MICROS -> MICROS;
            default -> ZONED;
        };
        nextCell().add(epochMicros);
        quote(format.format(Instant.EPOCH.plus(epochMicros, ChronoUnit.MICROS).atOffset(offset)));
    }

    @Override
    public void text(String value) {
        nextCell().add(value.getBytes(UTF_8));
        quote(value.replace("\"", "\"\""));
    }

    @Override
    public void absent() {
        nextCell();
    }

    private Tally nextCell() {
        if (column > 0) {
            text.append(',');
        }
        return tallies.get(column++);
    }

    private void quote(String value) {
        text.append('"').append(value).append('"');
    }
}
