package dev.millrace.formats.csv.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileAssembler;
import dev.millrace.core.file.FileEncoder;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Kernels;
import dev.millrace.formats.testing.PlainValues;
import dev.millrace.formats.testing.RandomBatches;
import dev.millrace.testkit.ClickHouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/// What millrace or ClickHouse writes reads back equal, with nothing declared but the format and the schema.
class RoundTripTest {
    static final List<String> CLICKHOUSE_FORMATS =
            List.of("CSV", "CSVWithNames", "CSVWithNamesAndTypes", "TSV", "TSVWithNames", "TSVWithNamesAndTypes");
    static final List<String> FORMATS =
            Stream.concat(Stream.of("csv", "tsv"), CLICKHOUSE_FORMATS.stream()).toList();

    @TempDir
    Path directory;

    @ParameterizedTest
    @FieldSource("FORMATS")
    void everyTypeReadsBackPlainAndFromGzip(String format) throws IOException {
        for (String name : List.of(format, format + ".gz")) {
            var random = new RandomBatches(name.hashCode());
            Schema schema = random.schema(RandomBatches.TYPES);
            assertReadsBack(name, List.of(random.batch(schema, 1), random.batch(schema, 200), random.batch(schema, 7)));
        }
    }

    /// Here a null or an empty string can be an empty line, and any value can start the file.
    @ParameterizedTest
    @FieldSource("FORMATS")
    void oneColumnReadsBack(String format) throws IOException {
        var random = new RandomBatches(format.hashCode());
        for (DataType type : RandomBatches.TYPES) {
            for (boolean nullable : new boolean[] {false, true}) {
                assertReadsBack(format, List.of(random.batch(new Schema(List.of(new Field("v", type, nullable))), 40)));
            }
        }
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void tablesOfFewRowsOrNoneReadBack(String format) throws IOException {
        var random = new RandomBatches(format.hashCode());
        for (int round = 0; round < 60; round++) {
            Schema schema = random.schema(
                    round % 2 == 0 ? List.of(DataType.STRING) : List.of(DataType.STRING, DataType.STRING));
            assertReadsBack(format, List.of(random.batch(schema, round % 3)));
        }
    }

    @ParameterizedTest
    @FieldSource("CLICKHOUSE_FORMATS")
    void whatClickHouseWritesReadsEqual(String format) throws IOException {
        // ClickHouse reshapes JSON and pads FixedString. It gives a repeated hour no offset, so times are in UTC.
        List<DataType> types = RandomBatches.TYPES.stream()
                .filter(type -> !(type instanceof DataType.Json || type instanceof DataType.FixedText))
                .map(type -> type instanceof DataType.DateTime time
                        ? new DataType.DateTime(time.precision(), ZoneOffset.UTC)
                        : type)
                .toList();
        var random = new RandomBatches(format.hashCode());
        Batch batch = random.batch(random.schema(types), 500);
        String columns = batch.schema().fields().stream()
                .map(field -> field.name() + " " + field.typeName().replace("Binary", "String"))
                .collect(Collectors.joining(","));
        Path ours = write("TSV", List.of(batch));
        byte[] theirs = ClickHouse.queryBytes(
                "SELECT * FROM file(%s, TSV, %s) SETTINGS precise_float_parsing = 1"
                        .formatted(ClickHouse.literal(ours), ClickHouse.literal(columns)),
                format);
        assertHolds(format, Files.write(directory.resolve("theirs"), theirs), List.of(batch));
    }

    private void assertReadsBack(String name, List<Batch> batches) throws IOException {
        assertHolds(name, write(name, batches), batches);
    }

    private Path write(String name, List<Batch> batches) throws IOException {
        FileType type = FileType.parse(name);
        var encoding = new Encoding(type.output(""), type.codecs());
        Schema schema = batches.getFirst().schema();
        var context = new JobContext(Resources.defaults(), Log.NONE);
        var encoded = new ByteOutput();
        try (var encoder = new FileEncoder(encoding, schema, context)) {
            batches.forEach(batch -> encoder.encode(batch, encoded));
        }
        var file = new ByteOutput();
        var assembler = new FileAssembler(encoding, schema, context, file::write);
        assembler.add(encoded);
        assembler.finish();
        return Files.write(directory.resolve("ours"), file.toByteArray());
    }

    private static void assertHolds(String name, Path file, List<Batch> batches) throws IOException {
        Schema schema = batches.getFirst().schema();
        List<List<Object>> expected = new ArrayList<>();
        batches.forEach(batch -> expected.addAll(PlainValues.rows(batch)));
        FileType type = FileType.parse(name);
        var input = StatedCsv.of(type.format(), ReadOptions.of(schema));
        var random = new Random(Files.size(file));
        var sliced = new Reading(64 << random.nextInt(6), 2 + random.nextInt(3), Kernels.WORDS);
        for (Reading reading : List.of(Reading.PLAIN, sliced)) {
            List<List<Object>> rows = reading.read(input, type.codecs(), file, PlainValues::rows);
            assertThat(rows.size())
                    .as("rows of %s in %s, %s", schema, name, reading)
                    .isEqualTo(expected.size());
            for (int row = 0; row < rows.size(); row++) {
                assertThat(rows.get(row))
                        .as("row %d of %s, %s", row, name, reading)
                        .containsExactlyElementsOf(expected.get(row));
            }
        }
    }
}
