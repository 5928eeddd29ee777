package dev.millrace.formats.avro.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.file.FileReadPlan;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.file.Locations;
import dev.millrace.core.format.FileType;
import dev.millrace.core.job.Feed;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Location;
import dev.millrace.core.type.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroInputTest {
    private static final org.apache.avro.Schema ROW = new org.apache.avro.Schema.Parser().parse("""
            {"type": "record", "name": "Row", "namespace": "a.b", "fields": [
              {"name": "n", "type": ["long", "null"]},
              {"name": "next", "type": ["null", "Row"]},
              {"name": "e", "type": {"type": "enum", "name": "E", "symbols": ["x", "yy"]}},
              {"name": "again", "type": "a.b.E"},
              {"name": "any", "type": ["int", "string", {"type": "array", "items": "double"}]},
              {"name": "t", "type": {"type": "int", "logicalType": "time-millis"}},
              {"name": "at", "type": {"type": "long", "logicalType": "timestamp-nanos"}},
              {"name": "m", "type": {"type": "fixed", "name": "M", "size": 2, "logicalType": "decimal",
                                     "precision": 4, "scale": 1}}]}
            """);
    private static final String READABLE =
            "m Decimal(4, 1), n Nullable(Int64), e String, again String, t Time64(3), at DateTime64(9)";

    @TempDir
    Path directory;

    private static GenericData.Record row(int n) {
        var row = new GenericData.Record(ROW);
        row.put("n", n % 2 == 0 ? null : (long) -n);
        row.put("next", n % 3 == 1 ? row(0) : null);
        row.put("e", new GenericData.EnumSymbol(ROW.getField("e").schema(), "yy"));
        row.put("again", new GenericData.EnumSymbol(ROW.getField("e").schema(), "x"));
        row.put("any", n % 2 == 0 ? "text" : List.of(1.0, 2.0));
        row.put("t", 3_723_004);
        row.put("at", -1L);
        row.put("m", new GenericData.Fixed(ROW.getField("m").schema(), new byte[] {-1, -15}));
        return row;
    }

    private static byte[] file(String codec, int rows) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var writer = new DataFileWriter<>(new GenericDatumWriter<>(ROW))) {
            writer.setCodec(CodecFactory.fromString(codec)).create(ROW, bytes, new byte[16]);
            for (int n = 0; n < rows; n++) {
                writer.append(row(n));
            }
        }
        return bytes.toByteArray();
    }

    private String read(byte[] file, String columns) throws IOException {
        Location in =
                Locations.parse(Files.write(directory.resolve("in.avro"), file).toString());
        var decoding = new Decoding.Fixed(new AvroInput(Schema.parse(columns), false), List.of());
        var text = new ByteOutput();
        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            FileReadPlan plan = new FileSource(in.store(), new Glob(in.key()), decoding).plan(context);
            try (Feed feed = plan.open(0, 1, context);
                    var formatter = FileType.parse("TSV").output("").newFormatter(plan.schema())) {
                for (Feed.Cursor cursor = feed.newCursor(); cursor.claim(); ) {
                    formatter.format(cursor.read(), text);
                }
            }
        }
        return new String(text.toByteArray(), UTF_8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2", "xz"})
    void readsWhatApacheAvroWrote(String codec) throws IOException {
        assertThat(read(file(codec, 20_000), READABLE))
                .isEqualTo(IntStream.range(0, 20_000)
                        .mapToObj(n -> "-1.5\t" + (n % 2 == 0 ? "\\N" : -n)
                                + "\tyy\tx\t01:02:03.004\t1969-12-31 23:59:59.999999999\n")
                        .collect(Collectors.joining()));
    }

    @Test
    void nestedColumnsAreJson() throws IOException {
        String inner = """
                {"n":null,"next":null,"e":"yy","again":"x","any":"text","t":"01:02:03.004",\
                "at":"1969-12-31 23:59:59.999999999","m":-1.5}""";
        assertThat(read(file("null", 2), "next Nullable(JSON), any String"))
                .isEqualTo("\\N\t\"text\"\n" + inner + "\t[1,2]\n");
    }

    private static byte[] fileOf(String type, List<@Nullable Object> values) throws IOException {
        var schema = new org.apache.avro.Schema.Parser().parse("""
                {"type": "record", "name": "R", "fields": [{"name": "v", "type": %s}]}""".formatted(type));
        var bytes = new ByteArrayOutputStream();
        try (var writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            // This encoder writes runs of items with their sizes.
            writer.setEncoder(out -> new EncoderFactory().configureBlockSize(64).blockingBinaryEncoder(out, null));
            writer.create(schema, bytes);
            for (Object value : values) {
                var row = new GenericData.Record(schema);
                row.put(0, value);
                writer.append(row);
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void mapsAndArraysAreSpelledAsApacheAvroDoes() throws IOException {
        var random = new Random(1);
        List<@Nullable Object> values = new ArrayList<>();
        for (int row = 0; row < 5000; row++) {
            Map<String, List<Long>> map = new HashMap<>();
            random.ints(random.nextInt(4))
                    .forEach(key -> map.put(
                            "é" + key, random.longs(random.nextInt(20)).boxed().toList()));
            values.add(row % 5 == 0 ? null : row % 7 == 0 ? (Object) true : map);
        }
        byte[] file = fileOf("""
                ["null", "boolean", {"type": "map", "values": {"type": "array", "items": "long"}}]""", values);
        assertThat(read(file, "v Nullable(JSON)").lines())
                .containsExactlyElementsOf(values.stream()
                        .map(value -> value == null
                                ? "\\N"
                                : GenericData.get().toString(value).replace(" ", ""))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"local-timestamp-millis, 00:00:01", "timestamp-millis, 09:00:01"})
    void onlyALocalTimestampIsInTheDeclaredZone(String type, String clock) throws IOException {
        byte[] file = fileOf("{\"type\": \"long\", \"logicalType\": \"" + type + "\"}", List.of(1000L));
        assertThat(read(file, "v DateTime('Asia/Tokyo')")).isEqualTo("1970-01-01 " + clock + "\n");
    }

    @Test
    void aCutOrGarbageIsAnError() throws IOException {
        int header = file("null", 0).length;
        byte[] whole = file("null", 2);
        for (int length = header - 20; length < whole.length + 20; length++) {
            byte[] damaged = Arrays.copyOf(whole, length);
            Arrays.fill(damaged, Math.min(length, whole.length), length, (byte) 'x');
            if (length != header && length != whole.length) {
                assertThatThrownBy(() -> read(damaged, READABLE))
                        .isInstanceOf(JobException.class)
                        .hasMessageContaining("in.avro");
            }
        }
    }

    @Test
    void aChangedByteGivesRowsOrAnErrorThatNamesTheFile() throws IOException {
        byte[] whole = file("null", 3);
        var random = new Random(1);
        for (int at = 0; at < whole.length; at++) {
            byte[] damaged = whole.clone();
            damaged[at] = (byte) random.nextInt();
            try {
                assertThat(read(damaged, READABLE + ", next Nullable(JSON), any JSON"))
                        .hasLineCount(3);
            } catch (JobException e) {
                assertThat(e).hasMessageContaining("in.avro");
            }
        }
    }
}
