package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class StdoutTest extends WorkspaceTest {
    @Test
    void printsUnquotedRowsAndLoadsNoOtherPlugin() throws IOException, InterruptedException {
        work.write(
                "in.csv",
                "\"a,b\",,1e3,2020/01/02 03,2020-01-02 03:04:05.1 +0000\n"
                        + "c,1,1,2020/01/02 03,2020-01-02 03:04:05.0000001 +0000\n");
        String in = fromCsv("""
                columns: [{name: s, type: string}, {name: n, type: long}, {name: d, type: double},
                  {name: t, type: timestamp, format: '%Y/%m/%d %H'}, {name: u, type: timestamp}]""");
        Path config = work.config(in + "out: {type: stdout, prints_column_names: true, timezone: Asia/Tokyo}");

        String output = ChildJvm.run(config, Map.of(), "-Xlog:class+load:file=" + work.path("classes"));

        assertThat(output)
                .isEqualTo("s,n,d,t,u\na,b,,1000.0,2020/01/02 12,2020-01-02 12:04:05.100000 +0900\n"
                        + "c,1,1.0,2020/01/02 12,2020-01-02 12:04:05.000000100 +0900\n");
        assertThat(work.text("classes").lines().map(line -> line.replaceAll(" source: .*", "")))
                .anyMatch(line -> line.endsWith("StdoutOutput"))
                .noneMatch(Pattern.compile("amazon|\\.s3\\.|\\.aws\\.|S3Input|S3Output|RandomInput|Jsonl|Gzip")
                        .asPredicate());
    }
}
