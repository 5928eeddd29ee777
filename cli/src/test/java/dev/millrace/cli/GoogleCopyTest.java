package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.google.GoogleStandIn;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// Runs `copy` as a process, with the environment that a user would set.
class GoogleCopyTest {
    @TempDir
    Path directory;

    private Cli.Result copy(GoogleStandIn google, Object... arguments) throws Exception {
        Object[] words = Stream.concat(Stream.of("copy", "--schema", "id UInt32, name String"), Stream.of(arguments))
                .toArray();
        return Cli.finish(Cli.start(google.environment(), words), "id,name\n1,a\n2,b\n".getBytes(UTF_8));
    }

    @Test
    void goesThroughCloudStorageIntoBigQuery() throws Exception {
        try (var google = GoogleStandIn.start(directory)) {
            google.storage().createBucket("lake");
            google.bigQuery().createDataset("sales");
            Path report = directory.resolve("receipt.json");

            assertThat(copy(google, "-", "gs://lake/in/a.csv.gz").status()).isZero();
            Cli.Result load = copy(
                    google,
                    "gs://lake/in/*",
                    "bigquery://" + google.project() + "/sales/orders",
                    "--staging",
                    "gs://lake/tmp",
                    "--report",
                    report);

            assertThat(load.status()).as(load.err()).isZero();
            assertThat(load.err())
                    .containsPattern(
                            "Phases: convert .* s, upload .* s, load .* s; overlapping for .* s\nStaged: \\d+ B "
                                    + "in 1 shard");
            assertThat(google.bigQuery().rows("sales", "orders"))
                    .containsExactlyInAnyOrder("{\"id\":1,\"name\":\"a\"}", "{\"id\":2,\"name\":\"b\"}");
            assertThat(google.bigQuery().jobs().getFirst().sourceFiles())
                    .singleElement()
                    .asString()
                    .startsWith("gs://lake/tmp/millrace_");
            assertThat(google.storage().names("lake")).containsExactly("in/a.csv.gz");
            JsonNode receipt = new JsonMapper().readTree(report);
            assertThat(receipt.get("phases").propertyNames())
                    .containsExactly("convert_seconds", "upload_seconds", "load_seconds", "overlap_seconds");
            assertThat(receipt.get("bytes_written").asLong())
                    .isEqualTo(google.bigQuery().jobs().getFirst().sourceBytes());
        }
    }

    @Test
    void appendsTextByTheTypesOfATableThatExists() throws Exception {
        try (var google = GoogleStandIn.start(directory)) {
            google.bigQuery().createDataset("sales");
            String table = "bigquery://" + google.project() + "/sales/orders";

            for (String text : List.of("id,code\n1,x\n", "code;id\n1,50;2\n")) {
                Process load = Cli.start(google.environment(), "copy", "-", table, "--mode", "append");
                Cli.Result result = Cli.finish(load, text.getBytes(UTF_8));
                assertThat(result.status()).as(result.err()).isZero();
            }

            assertThat(google.bigQuery().rows("sales", "orders"))
                    .containsExactlyInAnyOrder("{\"id\":1,\"code\":\"x\"}", "{\"id\":2,\"code\":\"1,50\"}");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bigquery://p/d | looks like bigquery://project/dataset/table",
                "bigquery://p/d/t --staging s3://lake/tmp | Cloud Storage only",
                "bigquery://p/d/t --staging gs://lake/* | neither * nor //",
                "bigquery://p/d/t --to tsv | name avro, ndjson",
                "null: --staging gs://lake | for a bigquery:// destination only"
            })
    void refusesBadUsage(String arguments, String message) {
        Cli.Result result = Cli.run((Object[]) ("copy in.csv --all-text " + arguments).split(" "));
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }
}
