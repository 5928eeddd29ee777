package dev.millrace.formats.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.MillraceException;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.testing.PlainValues;
import dev.millrace.formats.testing.RandomBatches;
import dev.millrace.formats.testing.SlicedReading;
import dev.millrace.testkit.ClickHouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BinaryFormatsTest {
    private static final Map<BinaryFormat, String> NAMES = Map.of(
            BinaryFormat.NATIVE, "Native",
            BinaryFormat.ROW_BINARY, "RowBinary",
            BinaryFormat.TYPED_ROW_BINARY, "RowBinaryWithNamesAndTypes");
    private static final String SETTINGS =
            "max_threads = 1, allow_suspicious_low_cardinality_types = 1, allow_suspicious_fixed_string_types = 1";
    private static final String SAMPLE = "SELECT number AS n, toLowCardinality(toString(number % 70000)) AS s, "
            + "if(number % 3 = 0, NULL, toDecimal128(number, 2)) AS d, CAST('a' AS Enum8('a' = 1)) AS e FROM numbers";

    @TempDir
    Path directory;

    private List<List<Object>> read(InputFormat format, byte[] content, int sliceBytes) throws IOException {
        Path file = Files.write(directory.resolve("in"), content);
        return new SlicedReading(sliceBytes, 3).read(new Decoding.Fixed(format, List.of()), file, PlainValues::rows);
    }

    /// ClickHouse's text of our file must be our own text of the rows, and its rewriting of the file must read the
    /// same.
    @ParameterizedTest
    @EnumSource
    void agreesWithClickHouseOnEveryType(BinaryFormat format) throws IOException {
        for (int seed = 0; seed < 4; seed++) {
            var random = new RandomBatches(seed);
            boolean dictionaries = seed % 2 == 1;
            var schema = new Schema(random.schema(RandomBatches.TYPES).fields().stream()
                    .filter(field -> !(field.type() instanceof DataType.Json))
                    .map(field -> declare(field, dictionaries))
                    .toList());
            var ours = new ByteOutput();
            var text = new ByteOutput();
            List<List<Object>> rows = new ArrayList<>();
            OutputFormat.Formatter formatter = format.output().newFormatter(schema);
            formatter.header(ours);
            for (int size : List.of(1, 300, 20)) {
                Batch batch = random.batch(schema, size);
                formatter.format(batch, ours);
                FileType.parse("TSV").output("").newFormatter(schema).format(batch, text);
                rows.addAll(PlainValues.rows(batch));
            }
            String from = " FROM file(%s, %s, %s) SETTINGS %s"
                    .formatted(
                            ClickHouse.literal(Files.write(directory.resolve("ours"), ours.toByteArray())),
                            NAMES.get(format),
                            ClickHouse.literal(schema.fields().stream()
                                    .map(field -> field.name() + " "
                                            + field.declared().name())
                                    .collect(joining(", "))),
                            SETTINGS);
            assertThat(cells(ClickHouse.queryBytes("SELECT *" + from, "TSV")))
                    .containsExactly(cells(text.toByteArray()));
            byte[] theirs = ClickHouse.queryBytes("SELECT *" + from, NAMES.get(format));
            assertThat(read(format.input(schema, false), theirs, 37 << (3 * seed)))
                    .isEqualTo(rows);
        }
    }

    /// Without the padding of fixed strings, and the offset that we give to an hour that comes twice.
    private static String[] cells(byte[] tsv) {
        return new String(tsv, UTF_8)
                .replace("\\0", "")
                .replaceAll("(?<=\\d)[+-]0\\d:00", "")
                .split("[\t\n]");
    }

    static Field declare(Field field, boolean dictionary) {
        WireType type = WireType.of(field);
        boolean allowed = !type.family().matches("Float.*|Decimal|Enum8|DateTime64|Time64");
        String name = dictionary && allowed ? "LowCardinality(" + type.name() + ")" : type.name();
        return new Field(field.name(), field.type(), field.nullable(), new Field.Declared(name, false));
    }

    @Test
    void findsTheColumnsOfALongBlockAndWritesAWideDictionary() throws IOException {
        byte[] theirs = ClickHouse.queryBytes(SAMPLE + "(80000) SETTINGS max_block_size = 80000", "Native");
        List<List<Object>> rows = read(BinaryFormat.NATIVE.input(null, false), theirs, 1 << 16);
        assertThat(rows).hasSize(80_000);
        assertThat(rows.getLast()).hasToString("[79999, 9999, 79999.00, a]");

        var schema = new Schema(List.of(declare(new Field("s", DataType.STRING, false), true)));
        var ours = new ByteOutput();
        Batch batch = PlainValues.batch(
                schema, rows.stream().map(row -> row.subList(1, 2)).toList());
        BinaryFormat.NATIVE.output().newFormatter(schema).format(batch, ours);
        String file = ClickHouse.literal(Files.write(directory.resolve("ours"), ours.toByteArray()));
        assertThat(ClickHouse.query(
                        "SELECT countIf(s = toString(rowNumberInAllBlocks() % 70000)) FROM file(" + file + ", Native)",
                        "CSV"))
                .isEqualTo("80000\n");
    }

    @ParameterizedTest
    @EnumSource(names = {"NATIVE", "TYPED_ROW_BINARY"})
    void damageIsAnErrorThatNamesTheFile(BinaryFormat format) throws IOException {
        byte[] whole = ClickHouse.queryBytes(SAMPLE + "(5)", NAMES.get(format));
        InputFormat input = format.input(null, false);
        assertThatThrownBy(() -> read(input, Arrays.copyOf(whole, whole.length - 1), 50))
                .hasMessageContaining("cut off");
        var random = new Random(1);
        for (int at = 0; at < whole.length; at++) {
            byte[] damaged = whole.clone();
            damaged[at] = (byte) random.nextInt();
            try {
                read(input, damaged, 50);
            } catch (MillraceException e) {
                assertThat(e).hasMessageContaining(directory.resolve("in").toString());
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            300 AS a                               | a UInt8          | out of range
            CAST(NULL AS Nullable(UInt8)) AS a     | a UInt8          | holds a NULL
            unhex('FF') AS a                       | a String         | declare it as Binary
            1 AS a, 2 AS b                         | a UInt8          | 'b' is not in the schema
            1 AS a                                 | a UInt8, b UInt8 | no column 'b'
            [1] AS a                               | a String         | 'Array(UInt8)' of column 'a' is not supported
            CAST('-01:00:00' AS Time) AS a         | a Time           | out of range
            """)
    void refusesWhatDoesNotFit(String items, String schema, String problem) {
        byte[] theirs = ClickHouse.queryBytes("SELECT " + items, "Native");
        assertThatThrownBy(() -> read(BinaryFormat.NATIVE.input(Schema.parse(schema), false), theirs, 1000))
                .hasMessageContaining(problem);
    }
}
