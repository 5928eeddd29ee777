package dev.millrace.formats.avro.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.testing.PlainValues;
import dev.millrace.formats.testing.RandomBatches;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AvroOutputTest {
    private static final AvroOutput PLAIN = new AvroOutput(AvroOutput.BlockCodec.NULL, Map.of());

    @ParameterizedTest
    @EnumSource(AvroOutput.BlockCodec.class)
    void apacheAvroReadsWhatSeveralWorkersWrote(AvroOutput.BlockCodec codec) throws IOException {
        for (int seed = 0; seed < 12; seed++) {
            var random = new RandomBatches(seed);
            Schema schema = random.schema(RandomBatches.TYPES);
            List<Batch> batches = List.of(random.batch(schema, 150), random.batch(schema, 0), random.batch(schema, 1));

            byte[] file = write(new AvroOutput(codec, Map.of()), schema, batches);

            assertThat(read(file))
                    .as("seed %d", seed)
                    .isEqualTo(batches.stream()
                            .flatMap(batch -> PlainValues.rows(batch).stream())
                            .toList());
        }
    }

    @Test
    void numbersAndStringsOfEveryLengthSurvive() throws IOException {
        Schema schema = Schema.parse("n Int64, u UInt64, d Decimal(38, 0), s Nullable(String)");
        List<List<Object>> rows = new ArrayList<>();
        for (int bit = 0; bit < 126; bit++) {
            for (int step = -1; step <= 1; step++) {
                BigInteger edge = BigInteger.ONE.shiftLeft(bit).add(BigInteger.valueOf(step));
                for (BigInteger value : List.of(edge, edge.negate())) {
                    rows.add(List.of(
                            value.longValue(), value.longValue(), new BigDecimal(value), "x".repeat(bit * (step + 2))));
                }
            }
        }
        // The largest value of a batch decides how all of them are encoded.
        List<Batch> singles = rows.stream()
                .map(row -> PlainValues.batch(schema, List.of(row)))
                .toList();
        assertThat(read(write(PLAIN, schema, singles))).isEqualTo(rows);
        assertThat(read(write(PLAIN, schema, List.of(PlainValues.batch(schema, rows)))))
                .isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UInt16           | "int"
            UInt32           | "long"
            Float32          | "float"
            Nullable(Bool)   | ["null","boolean"]
            UInt64           | {"type":"bytes","logicalType":"decimal","precision":20,"scale":0}
            Date             | {"type":"int","logicalType":"date"}
            Time             | {"type":"long","logicalType":"time-micros"}
            DateTime64(6)    | {"type":"long","logicalType":"timestamp-micros"}
            DateTime64(7)    | {"type":"long","logicalType":"timestamp-nanos"}
            UUID             | {"type":"string","logicalType":"uuid"}
            JSON             | {"type":"string","sqlType":"JSON"}
            """)
    void aFileWithoutRowsDeclaresItsTypes(String type, String declaration) throws IOException {
        try (var file = open(write(PLAIN, Schema.parse("c " + type), List.of()))) {
            assertThat(file.getSchema().getField("c").schema().toString()).isEqualTo(declaration);
            assertThat(file.hasNext()).isFalse();
        }
    }

    @Test
    void aLargeBatchIsSplitIntoBlocksOfUnder16Megabytes() throws IOException {
        var random = new RandomBatches(1);
        List<Field> fields = new ArrayList<>(random.schema(RandomBatches.TYPES).fields());
        List<List<Object>> rows = new ArrayList<>();
        for (List<Object> row : PlainValues.rows(random.batch(new Schema(fields), 20))) {
            rows.add(Stream.concat(row.stream(), Stream.of("x".repeat(1_000_000)))
                    .toList());
        }
        fields.add(new Field("large", DataType.STRING, true));
        var schema = new Schema(fields);

        byte[] bytes = write(PLAIN, schema, List.of(PlainValues.batch(schema, rows)));

        assertThat(read(bytes).equals(rows)).isTrue();
        try (var file = open(bytes)) {
            List<Long> counts = new ArrayList<>();
            while (file.hasNext()) {
                counts.add(file.getBlockCount());
                assertThat(file.nextBlock().remaining()).isLessThan(16_000_000);
            }
            assertThat(counts).containsExactly(10L, 10L);
        }
    }

    @Test
    void whatAvroCannotHoldIsRefused() {
        assertThatThrownBy(() -> writeOne("Time64(9)", LocalTime.ofNanoOfDay(1)))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("'c'", "more than 6 digits after the second");
        assertThatThrownBy(() -> writeOne("DateTime64(9)", Instant.parse("2263-01-01T00:00:00Z")))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("'c'", "too far from 1970");
        assertThatThrownBy(() -> PLAIN.newFormatter(new Schema(List.of(new Field("a b", DataType.BOOL, false)))))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("'a b'");
        var mislabelled =
                new AvroOutput(AvroOutput.BlockCodec.NULL, Map.of("c", new AvroOutput.LogicalType.Decimal(9, 3)));
        assertThatThrownBy(() -> mislabelled.newFormatter(Schema.parse("c Decimal(9, 2)")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("its type is Decimal(9, 2)");
    }

    private static void writeOne(String type, Object value) {
        Schema schema = Schema.parse("c " + type);
        write(PLAIN, schema, List.of(PlainValues.batch(schema, List.of(List.of(value)))));
    }

    private static byte[] write(AvroOutput format, Schema schema, List<Batch> batches) {
        var out = new ByteOutput();
        try (var first = format.newFormatter(schema);
                var second = format.newFormatter(schema)) {
            first.header(out);
            batches.forEach(batch -> second.format(batch, out));
        }
        return out.toByteArray();
    }

    private static DataFileStream<GenericRecord> open(byte[] file) throws IOException {
        return new DataFileStream<>(new ByteArrayInputStream(file), new GenericDatumReader<>());
    }

    private static List<List<Object>> read(byte[] bytes) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (var file = open(bytes)) {
            for (GenericRecord row : file) {
                rows.add(file.getSchema().getFields().stream()
                        .map(field -> plain(field.schema(), row.get(field.pos())))
                        .toList());
            }
        }
        return rows;
    }

    private static Object plain(org.apache.avro.Schema declared, Object value) {
        if (value == null) {
            return null;
        }
        var type = declared.isUnion() ? declared.getTypes().get(1) : declared;
        return switch (type.getLogicalType() == null
                ? ""
                : type.getLogicalType().getName()) {
            case "decimal" -> {
                var number = new org.apache.avro.Conversions.DecimalConversion()
                        .fromBytes((ByteBuffer) value, type, type.getLogicalType());
                boolean unsigned = type.getObjectProp("precision").equals(20) && number.signum() >= 0;
                yield unsigned ? (Object) number.longValue() : number;
            }
            case "date" -> LocalDate.ofEpochDay((Integer) value);
            case "time-micros" -> LocalTime.ofNanoOfDay(1000 * (Long) value);
            case "timestamp-micros" -> Instant.EPOCH.plusNanos(1000 * (Long) value);
            case "timestamp-nanos" -> Instant.EPOCH.plusNanos((Long) value);
            case "uuid" -> UUID.fromString(value.toString());
            default ->
                switch (value) {
                    case Integer number -> number.longValue();
                    case Float number -> number.doubleValue();
                    case Utf8 text -> text.toString();
                    default -> value;
                };
        };
    }
}
