package dev.millrace.embulk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ClickHouse;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodecPluginsTest extends WorkspaceTest {
    private static final String OUT = "out: {type: file, path_prefix: $DIR/packed, sequence_format: '', file_ext: '', ";

    @ParameterizedTest
    @CsvSource({"bzip2, 425a68", "xz, fd377a", "zstd, 28b52f", "lz4, 04224d", "snappy, 000000", "sz, ff0600"})
    void eachDecoderUndoesItsEncoder(String type, String magic) {
        work.write("in.csv", "1\n2\n");
        work.run(fromCsv(columns("a:long")) + OUT + "formatter: {type: jsonl}, encoders: [{type: " + type + "}]}\n");
        assertThat(work.bytes("packed")).startsWith(HexFormat.of().parseHex(magic));
        work.run("in: {type: file, path_prefix: $DIR/packed, decoders: [{type: " + type + "}], parser: {type: jsonl, "
                + columns("a:long") + "}}\n" + TO_JSON);
        assertThat(work.text("out/rows")).isEqualTo("{\"a\":1}\n{\"a\":2}\n");
    }

    @Test
    void avroIsWrittenInTheGivenCodecAndReadByName() {
        work.write("in.csv", "1,x\n,y\n");
        work.run(fromCsv(columns("a:long s:string")) + OUT + "formatter: {type: avro, codec: deflate}}\n");
        assertThat(new String(work.bytes("packed"), ISO_8859_1)).contains("deflate");
        assertThat(ClickHouse.query("SELECT * FROM file(" + ClickHouse.literal(work.path("packed")) + ", Avro)", "TSV"))
                .isEqualTo("1\tx\n\\N\ty\n");
        work.run("in: {type: file, path_prefix: $DIR/packed, parser: {type: avro, " + columns("s:string") + "}}\n"
                + TO_JSON);
        assertThat(work.text("out/rows")).isEqualTo("{\"s\":\"x\"}\n{\"s\":\"y\"}\n");
    }
}
