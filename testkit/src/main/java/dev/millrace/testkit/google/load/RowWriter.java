package dev.millrace.testkit.google.load;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.millrace.testkit.google.bigquery.RowFile;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.schema.Field;
import dev.millrace.testkit.google.schema.Partitioning;
import dev.millrace.testkit.google.schema.TableSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/// Turns one thread's rows into canonical lines, and adds them to a shared file in shuffled batches.
final class RowWriter {
    private static final int BATCH_BYTES = 1 << 20;
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .rootValueSeparator("")
            .build();

    private record Line(int offset, int length, String partition) {}

    private final Target target;
    private final RowFile output;
    private final int partitionColumn;
    private final String defaultPartition;
    private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
    private final List<Line> lines = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom();
    private final JsonGenerator json;

    RowWriter(Target target, RowFile output, Instant ingestion) throws IOException {
        this.target = target;
        this.output = output;
        Partitioning partitioning = target.layout().partitioning();
        this.partitionColumn = target.schema().indexOf(partitioning.field());
        if (partitionColumn >= 0) {
            this.defaultPartition = Partitioning.NULL;
        } else {
            this.defaultPartition =
                    target.decorator().isEmpty() ? partitioning.partitionOf(ingestion) : target.decorator();
        }
        this.json = FACTORY.createGenerator(batch);
    }

    void write(@Nullable Object[] row) throws IOException {
        Object key = partitionColumn < 0 ? null : row[partitionColumn];
        String partition =
                key == null ? defaultPartition : target.layout().partitioning().partitionOf(key);
        if (!target.decorator().isEmpty() && !target.decorator().equals(partition)) {
            throw ApiException.invalid(
                    "Some rows belong to different partitions rather than destination partition " + target.decorator());
        }
        int offset = batch.size();
        writeRecord(row, target.schema());
        json.writeRaw('\n');
        json.flush();
        lines.add(new Line(offset, batch.size() - offset, partition));
        if (batch.size() >= BATCH_BYTES) {
            flush();
        }
    }

    private void writeRecord(@Nullable Object[] values, TableSchema schema) throws IOException {
        json.writeStartObject();
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value != null && !(value instanceof List<?> items && items.isEmpty())) {
                Field field = schema.fields().get(i);
                json.writeFieldName(field.name());
                writeValue(value, field);
            }
        }
        json.writeEndObject();
    }

    private void writeValue(Object value, Field field) throws IOException {
        switch (value) {
            case String text -> json.writeString(text);
            case Long number -> json.writeNumber(number.longValue());
            case Double number -> json.writeNumber(number.doubleValue());
            case Boolean flag -> json.writeBoolean(flag);
            case Object[] members -> writeRecord(members, field.fields());
            case List<?> items -> {
                json.writeStartArray();
                for (Object item : items) {
                    writeValue(item, field);
                }
                json.writeEndArray();
            }
            default -> json.writeRawValue(value.toString());
        }
    }

    void flush() throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("The job was stopped");
        }
        byte[] text = batch.toByteArray();
        Collections.shuffle(lines, random);
        synchronized (output) {
            for (Line line : lines) {
                output.add(text, line.offset, line.length, line.partition);
            }
        }
        lines.clear();
        batch.reset();
    }
}
