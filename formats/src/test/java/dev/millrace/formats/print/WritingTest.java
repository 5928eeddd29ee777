package dev.millrace.formats.print;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.write.CsvOutput;
import dev.millrace.formats.csv.write.CsvOutput.Quoting;
import dev.millrace.formats.json.write.NdjsonOutput;
import dev.millrace.formats.testing.PlainValues;
import dev.millrace.formats.testing.RandomBatches;
import dev.millrace.formats.value.TimestampFormat;
import dev.millrace.testkit.ClickHouse;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

class WritingTest {
    private static byte[] write(OutputFormat format, Batch batch) {
        var out = new ByteOutput();
        OutputFormat.Formatter formatter = format.newFormatter(batch.schema());
        formatter.header(out);
        formatter.format(batch, out);
        return out.toByteArray();
    }

    private static OutputFormat named(String name) {
        return FileType.parse(name).output("");
    }

    private static String text(OutputFormat format, String type, Object... values) {
        var rows = Arrays.stream(values).map(Collections::singletonList).toList();
        return new String(write(format, PlainValues.batch(Schema.parse("v " + type), rows)), UTF_8);
    }

    private static CsvOutput csv(String delimiter, Quoting quoting, String escape, String nullText, String breaks) {
        var java = new ValueStyle(ValueStyle.Numbers.JAVA, Map.of());
        return new CsvOutput(delimiter, quoting, "\"", escape, nullText, "\n", breaks, CsvOutput.Header.NONE, java);
    }

    /// ClickHouse reads the file and writes it in its own spelling, which must be ours of the same rows.
    @ParameterizedTest
    @CsvSource({
        "csv,CSVWithNames",
        "tsv,TSVWithNames",
        "ndjson,JSONEachRow",
        "JSONEachRow,JSONEachRow",
        "CSV,CSV",
        "CSVWithNamesAndTypes,CSVWithNamesAndTypes",
        "TSVWithNamesAndTypes,TSVWithNamesAndTypes"
    })
    void clickHouseReadsBackEveryValue(String name, String theirName, @TempDir Path directory) throws IOException {
        // ClickHouse reshapes JSON, pads FixedString and does not decode Base64.
        List<DataType> types = RandomBatches.TYPES.stream()
                .filter(type -> !(type instanceof DataType.Json || type instanceof DataType.FixedText))
                .filter(type -> !(type instanceof DataType.Binary && theirName.startsWith("JSON")))
                .toList();
        var random = new RandomBatches(name.hashCode());
        Batch batch = random.batch(random.schema(types), 1000);
        Path file = Files.write(directory.resolve("rows"), write(named(name), batch));
        List<String> columns = new ArrayList<>();
        List<String> selected = new ArrayList<>();
        List<Field> expected = new ArrayList<>();
        for (Field field : batch.schema().fields()) {
            columns.add(field.name() + " " + field.typeName().replace("Binary", "String"));
            // In UTC, a repeated hour that was read as the wrong one shows.
            DataType type = field.type() instanceof DataType.DateTime time
                    ? new DataType.DateTime(time.precision(), ZoneOffset.UTC)
                    : field.type();
            selected.add(type instanceof DataType.DateTime ? "toTimeZone(" + field.name() + ", 'UTC')" : field.name());
            expected.add(new Field(field.name(), type, field.nullable()));
        }
        byte[] theirs = ClickHouse.queryBytes(
                "SELECT %s FROM file(%s, %s, %s)"
                        .formatted(
                                String.join(",", selected),
                                ClickHouse.literal(file),
                                theirName,
                                ClickHouse.literal(String.join(",", columns))),
                "CSV");
        byte[] ours = write(named("CSV"), PlainValues.batch(new Schema(expected), PlainValues.rows(batch)));
        assertThat(new String(theirs, ISO_8859_1).split("\n")).isEqualTo(new String(ours, ISO_8859_1).split("\n"));
    }

    @Test
    void jacksonAndTheJdkReadBackEveryValue() {
        var random = new RandomBatches(1);
        Schema schema = random.schema(RandomBatches.TYPES.stream()
                .filter(type -> !type.equals(DataType.JSON))
                .toList());
        Batch batch = random.batch(schema, 3000);
        try (var json = new JsonFactory().createParser(ObjectReadContext.empty(), write(named("ndjson"), batch))) {
            for (List<Object> row : PlainValues.rows(batch)) {
                json.nextToken();
                for (int index = 0; index < row.size(); index++) {
                    assertThat(json.nextName()).isEqualTo(schema.field(index).name());
                    json.nextToken();
                    Object read = parse(schema.field(index).type(), json.getValueAsString());
                    assertThat(read).isEqualTo(row.get(index));
                }
                json.nextToken();
            }
            assertThat(json.nextToken()).isNull();
        }
    }

    private static Object parse(DataType type, String text) {
        return text == null
                ? null
                : switch (type) {
                    case DataType.Bool _ -> Boolean.valueOf(text);
                    case DataType.Int integer -> integer.signed() ? Long.parseLong(text) : Long.parseUnsignedLong(text);
                    case DataType.Floating(int bits) -> bits == 32 ? Float.parseFloat(text) : Double.parseDouble(text);
                    case DataType.Decimal _ -> new BigDecimal(text);
                    case DataType.Binary _ ->
                        ByteBuffer.wrap(Base64.getDecoder().decode(text));
                    case DataType.Date _ -> LocalDate.parse(text);
                    case DataType.Time _ -> LocalTime.parse(text);
                    case DataType.Uuid _ -> UUID.fromString(text);
                    case DataType.DateTime time ->
                        text.matches(".*[+-]..:..")
                                ? Instant.parse(text.replace(' ', 'T'))
                                : LocalDateTime.parse(text.replace(' ', 'T'))
                                        .atZone(time.zone())
                                        .toInstant();
                    default -> text;
                };
    }

    @Test
    void floatsAndDatesAreSpelledAsTheJdkSpellsThem() {
        CsvOutput format = csv(",", Quoting.MINIMAL, "\"", "", null);
        var random = new Random(2);
        Object[] doubles = LongStream.concat(
                        random.longs(200_000), LongStream.range(1, 2047).map(e -> e << 52))
                .mapToObj(Double::longBitsToDouble)
                .toArray();
        assertThat(text(format, "Float64", doubles).split("\n")).isEqualTo(strings(doubles));
        List<Float> floats = IntStream.concat(
                        random.ints(200_000), IntStream.range(1, 255).map(e -> e << 23))
                .mapToObj(Float::intBitsToFloat)
                .toList();
        assertThat(text(
                                format,
                                "Float32",
                                floats.stream().map(Float::doubleValue).toArray())
                        .split("\n"))
                .isEqualTo(strings(floats.toArray()));
        Object[] days = LocalDate.of(0, 1, 1)
                .datesUntil(LocalDate.of(10_000, 1, 1), Period.ofDays(5))
                .toArray();
        assertThat(text(format, "Date", days).split("\n")).isEqualTo(strings(days));
    }

    private static String[] strings(Object[] values) {
        return Arrays.stream(values).map(String::valueOf).toArray(String[]::new);
    }

    @Test
    void eachPolicyKeepsValuesApart() {
        String type = "Nullable(String)";
        assertThat(text(named("csv"), type, null, "", " a", "\\N", "a\tb"))
                .isEqualTo("v\n\n\"\"\n\" a\"\n\"\\N\"\na\tb\n");
        assertThat(text(csv(",", Quoting.ALL, "\\", "", "|"), type, "\\\"\r\n\r", null))
                .isEqualTo("\"\\\\\\\"||\"\n\n");
        assertThat(text(csv("、", Quoting.NONE, "\\", "N", null), type, "あ、\\\n", null))
                .isEqualTo("あ\\、\\\\\\\n\nN\n");
        assertThat(text(csv(".", Quoting.MINIMAL, "\"", "", null), "Float64", 1.5))
                .isEqualTo("\"1.5\"\n");
        assertThat(text(csv(",", Quoting.MINIMAL, "\"", "0", null), "Nullable(Int32)", 0, null, 10))
                .isEqualTo("\"0\"\n0\n10\n");
        assertThat(text(CsvOutput.display(CsvOutput.Header.NONE, ValueStyle.STANDARD), type, "a,\"", "", null))
                .isEqualTo("a,\"\n\n\n");
        assertThat(text(named("ndjson"), "String", "\1".repeat(50_000)))
                .isEqualTo("{\"v\":\"" + "\\u0001".repeat(50_000) + "\"}\n");
    }

    @Test
    void jsonIsEmbeddedInJsonAndAStringElsewhere() {
        String type = "Nullable(JSON)";
        String json = "{\"a\":[1.50,\"\\n\"]}";
        assertThat(text(named("ndjson"), type, json, null)).isEqualTo("{\"v\":" + json + "}\n{\"v\":null}\n");
        assertThat(text(named("csv"), type, json, null)).isEqualTo("v\n\"" + json.replace("\"", "\"\"") + "\"\n\n");
        assertThat(text(named("TSV"), type, json, null)).isEqualTo(json.replace("\\", "\\\\") + "\n\\N\n");
    }

    /// Spells seconds and nanoseconds with characters between them that every format must escape.
    private record AwkwardFormat() implements TimestampFormat {
        @Override
        public Parser newParser() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Printer newPrinter() {
            return (seconds, nanos, out) -> out.write((seconds + ",\"\t" + nanos).getBytes(UTF_8));
        }
    }

    @Test
    void aTimestampFormatAppliesToItsColumnAloneAndIsEscaped() {
        var style = new ValueStyle(ValueStyle.Numbers.JAVA, Map.of("a", new AwkwardFormat()));
        Batch batch = PlainValues.batch(
                Schema.parse("a Nullable(DateTime64(9, 'UTC')), b DateTime('UTC')"),
                List.of(List.of(Instant.ofEpochSecond(-1, 5), Instant.EPOCH), Arrays.asList(null, Instant.EPOCH)));
        var commas = new CsvOutput(",", Quoting.MINIMAL, "\"", "\"", "", "\n", null, CsvOutput.Header.NONE, style);
        var tabs = new CsvOutput(
                "\t", Quoting.BACKSLASH_SEQUENCES, "\"", "\\", "\\N", "\n", null, CsvOutput.Header.NONE, style);
        String epoch = "1970-01-01 00:00:00";
        assertThat(write(commas, batch)).asString(UTF_8).isEqualTo("\"-1,\"\"\t5\",%1$s\n,%1$s\n", epoch);
        assertThat(write(tabs, batch)).asString(UTF_8).isEqualTo("-1,\"\\t5\t%1$s\n\\N\t%1$s\n", epoch);
        assertThat(write(new NdjsonOutput("\n", Set.of(), false, style), batch))
                .asString(UTF_8)
                .isEqualTo("{\"a\":\"-1,\\\"\\t5\",\"b\":\"%1$s\"}\n{\"a\":null,\"b\":\"%1$s\"}\n", epoch);
        assertThatThrownBy(() -> commas.newFormatter(Schema.parse("a Int8")))
                .hasMessageContainingAll("column 'a'", "Int8");
    }

    @Test
    void theLengthOfAnIntegerIsThatOfItsText() {
        LongStream nearPowers = LongStream.iterate(1, power -> power * 10)
                .limit(19)
                .flatMap(power -> LongStream.of(power - 1, power, 1 - power, -power));
        LongStream.concat(nearPowers, LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE))
                .forEach(value -> assertThat(Long.toString(value)).hasSize(Digits.length(value)));
    }

    @Test
    void aValueThatWouldBeLostIsAnErrorThatNamesItsColumn() {
        assertThatThrownBy(() -> text(csv(",", Quoting.NONE, "\\", "", null), "Nullable(String)", ""))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("column 'v'", "and so would null");
        assertThatThrownBy(() -> text(named("csv"), "DateTime('Asia/Tokyo')", Instant.parse("9999-12-31T23:00:00Z")))
                .hasMessageContainingAll("column 'v'", "outside the years");
        var embedding = new NdjsonOutput("", Set.of("v"), false, ValueStyle.STANDARD);
        assertThat(text(embedding, "String", "[ 1.50,\n\" \"]")).isEqualTo("{\"v\":[1.50,\" \"]}");
        assertThatThrownBy(() -> text(embedding, "String", "[1")).hasMessageContainingAll("column 'v'", "not JSON");
    }
}
