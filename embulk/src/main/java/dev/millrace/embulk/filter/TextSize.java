package dev.millrace.embulk.filter;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.formats.print.Digits;
import dev.millrace.formats.value.TimestampFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;

/// Counts the bytes that a batch's values would take as text, without printing them all: doubles and timestamps are
/// judged by a sample. For one thread.
final class TextSize {
    private static final int SAMPLE_ROWS = 16;

    private final List<ToLongFunction<Batch>> columns = new ArrayList<>();

    TextSize(Schema schema, Map<String, TimestampFormat> timestamps) {
        for (Field field : schema.fields()) {
            columns.add(sizeOf(field, columns.size(), timestamps));
        }
    }

    long of(Batch batch) {
        long bytes = 0;
        for (ToLongFunction<Batch> column : columns) {
            bytes += column.applyAsLong(batch);
        }
        return bytes;
    }

    private static ToLongFunction<Batch> sizeOf(Field field, int index, Map<String, TimestampFormat> timestamps) {
        return switch (ColumnType.of(field)) {
            case BOOLEAN -> batch -> booleans((LongColumn) batch.column(index), batch.rows());
            case LONG -> batch -> longs((LongColumn) batch.column(index), batch.rows());
            case STRING, JSON -> batch -> spans((BytesColumn) batch.column(index), batch.rows());
            case DOUBLE ->
                batch -> {
                    var column = (DoubleColumn) batch.column(index);
                    return sampled(
                            column,
                            batch.rows(),
                            row -> Double.toString(column.values()[row]).length());
                };
            case TIMESTAMP ->
                instants(index, requireNonNull(timestamps.get(field.name())).newPrinter());
        };
    }

    private static ToLongFunction<Batch> instants(int index, TimestampFormat.Printer printer) {
        var text = new ByteOutput();
        return batch -> {
            var column = (InstantColumn) batch.column(index);
            return sampled(column, batch.rows(), row -> {
                text.clear();
                printer.print(column.seconds()[row], column.nanos()[row], text);
                return text.size();
            });
        };
    }

    private static long booleans(LongColumn column, int rows) {
        long bytes = 0;
        for (int row = 0; row < rows; row++) {
            bytes += column.isNull(row) ? 0 : "false".length() - column.values()[row];
        }
        return bytes;
    }

    private static long longs(LongColumn column, int rows) {
        long[] values = column.values();
        long bytes = 0;
        for (int row = 0; row < rows; row++) {
            bytes += column.isNull(row) ? 0 : Digits.length(values[row]);
        }
        return bytes;
    }

    private static long spans(BytesColumn column, int rows) {
        int[] starts = column.starts();
        int[] ends = column.ends();
        long bytes = 0;
        for (int row = 0; row < rows; row++) {
            bytes += column.isNull(row) ? 0 : ends[row] - starts[row];
        }
        return bytes;
    }

    private static long sampled(Column column, int rows, IntUnaryOperator lengthAt) {
        int values = 0;
        long sampleBytes = 0;
        for (int row = 0; row < rows; row++) {
            if (!column.isNull(row) && values++ < SAMPLE_ROWS) {
                sampleBytes += lengthAt.applyAsInt(row);
            }
        }
        return values <= SAMPLE_ROWS ? sampleBytes : sampleBytes * values / SAMPLE_ROWS;
    }
}
