package dev.millrace.testkit.google;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.google.job.RecordedJob;
import dev.millrace.testkit.google.settings.Limit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoogleAvroLoadTest extends StandInFixture {
    private static final String AVRO = "'sourceFormat':'AVRO'";
    private static final String LOGICAL = AVRO + ",'useAvroLogicalTypes':true";

    /// A file with one field, `v`, and a block for each of the `values`, which are in Avro's JSON encoding.
    private static byte[] file(String codec, String type, String... values) throws IOException {
        Schema schema = new Schema.Parser()
                .parse(json("{'type':'record','name':'r','fields':[{'name':'v','type':" + type + "}]}"));
        var bytes = new ByteArrayOutputStream();
        try (var writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.fromString(codec)).create(schema, bytes);
            for (String value : values) {
                writer.append(new GenericDatumReader<>(schema)
                        .read(null, DecoderFactory.get().jsonDecoder(schema, json("{'v':" + value + "}"))));
                writer.sync();
            }
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard"})
    void readsEachListedCodecInBlocks(String codec) throws IOException {
        RecordedJob job = load("t", file(codec, "['null','string']", "{'string':'é'}", "null"), AVRO);
        assertSucceeded(job);
        assertThat(job.splitUnits()).hasSize(2);
        assertRows("t", "{'v':'é'}", "{}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type':'int','logicalType':'date'}                    | -1    | '1969-12-31'
            {'type':'int','logicalType':'time-millis'}             | 1     | '00:00:00.001000'
            {'type':'long','logicalType':'timestamp-micros'}       | -1    | '1969-12-31T23:59:59.999999Z'
            {'type':'long','logicalType':'local-timestamp-micros'} | 1     | '1970-01-01 00:00:00.000001'
            {'type':'bytes','logicalType':'decimal','precision':5,'scale':2} | 'A' | '0.65'
            {'type':'string','sqlType':'JSON'}                     | '[1]' | [1]
            'bytes'                                                | 'A'   | 'QQ=='
            'double'                                               | 0.1   | 0.1
            {'type':'array','items':'boolean'}                     | [true] | [true]
            {'type':'map','values':'long'}                         | {'k':1} | [{'key':'k','value':1}]
            """)
    void loadsEachType(String type, String value, String canonical) throws IOException {
        assertSucceeded(load("t", file("null", type, value), LOGICAL));
        assertRows("t", "{'v':" + canonical + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'string'                                         | '2024-01-31' | DATE       | incompatible types
            'string'                                         | '1'          | JSON       | incompatible types
            'long'                                           | 1            | FLOAT      | incompatible types
            {'type':'int','logicalType':'date'}              | 2932897      | DATE       | Could not parse
            {'type':'bytes','logicalType':'decimal','precision':20,'scale':10} | 'A' | NUMERIC | Could not parse
            {'type':'bytes','logicalType':'decimal','precision':20,'scale':10} | 'A' | BIGNUMERIC | incompatible
            ['null','long']                                  | null | INTEGER','mode':'REQUIRED | required
            """)
    void coercesNothing(String type, String value, String column, String text) throws IOException {
        String schema = ",'schema':{'fields':[{'name':'v','type':'" + column + "'}]}";
        assertFailed(load("t", file("null", type, value), LOGICAL + schema), "invalid", text);
    }

    @Test
    void logicalTypesAreIntegersUnlessAskedFor() throws IOException {
        load("t", file("null", "{'type':'long','logicalType':'timestamp-micros'}", "5"), AVRO);
        assertRows("t", "{'v':5}");
    }

    @Test
    void refusesMalformedFiles() throws IOException {
        byte[] good = file("null", "'string'", "'abc'");
        assertFailed(load("t", file("bzip2", "'long'", "1"), AVRO), "invalid", "codec");
        assertFailed(load("t", gzip("Obj"), AVRO), "invalid", "Not an Avro");
        assertFailed(load("t", Arrays.copyOf(good, good.length - 17), AVRO), "invalid", "truncated");
        assertFailed(load("t", good, AVRO + "," + ID), "invalid", "No such field");
        byte[] notUtf8 = good.clone();
        notUtf8[good.length - 17] = (byte) 0xFF;
        assertFailed(load("t", notUtf8, AVRO), "invalid", "UTF-8");
        google.limits().set(Limit.AVRO_BLOCK_BYTES, 3);
        assertFailed(load("t", good, AVRO), "invalid", "exceeds");
    }
}
