package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.testkit.ClickHouse;
import dev.millrace.testkit.Minio;
import dev.millrace.testkit.google.GoogleStandIn;
import dev.millrace.testkit.google.job.RecordedJob;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/// Runs two published Embulk configs as written, with only their placeholders filled in. MILLRACE_ACCEPTANCE names
/// their directory. `generate.yml` writes ten million random rows to S3, and `to-bigquery.yml` loads them.
@EnabledIfEnvironmentVariable(named = "MILLRACE_ACCEPTANCE", matches = ".+")
class AcceptanceTest {
    private static final String COLUMNS =
            "'col1 Int64, col2 Int64, col3 Int64, col4 Int64, col5 Int64, col6 String, col7 String, col8 String,"
                    + " col9 String, col10 String'";
    private static final String DIGEST = "SELECT count(), sum(cityHash64(*)) FROM ";

    @TempDir
    static Path directory;

    private static Minio minio;
    private static String bucket;
    private static String generated;
    private static String digest;

    @BeforeAll
    static void generate() throws Exception {
        minio = Minio.shared();
        bucket = minio.newBucket();
        run(config("generate.yml").replace("<bucket-name>", bucket), minio.environment());
        generated = "s3('%s/%s/dummy.csv.gz', '%s', '%s', CSVWithNames, %s)"
                .formatted(minio.endpoint(), bucket, Minio.ACCESS_KEY, Minio.SECRET_KEY, COLUMNS);
        digest = ClickHouse.query(DIGEST + generated, "CSV");
    }

    @Test
    void clickHouseReadsBackEveryGeneratedRow() {
        assertThat(minio.keys(bucket)).containsExactly("dummy.csv.gz");
        String rows = ClickHouse.query("""
                SELECT count(), countIf(least(col1, col2, col3, col4, col5) >= 0
                    AND greatest(col1, col2, col3, col4, col5) < 10000
                    AND length(concat(col6, col7, col8, col9, col10)) = 5 * 43), uniqExact(cityHash64(col6))
                FROM
                """ + generated, "CSV");
        assertThat(rows).isEqualTo("10000000,10000000,10000000\n");
    }

    /// The first run makes the table, and the second replaces it, both with `auto_create_table: false`.
    @Test
    @Timeout(value = 6, unit = TimeUnit.MINUTES)
    void theTableEqualsTheSourceWithEitherCompression(@TempDir Path state) throws Exception {
        HttpServer metadata = instanceMetadata();
        try (var google = GoogleStandIn.start(state)) {
            google.storage().createBucket("staging");
            google.bigQuery().createDataset("test");
            Map<String, String> environment = new HashMap<>(google.environment());
            environment.put("AWS_ENDPOINT_URL", minio.endpoint().toString());
            environment.put(
                    "AWS_EC2_METADATA_SERVICE_ENDPOINT",
                    "http://127.0.0.1:" + metadata.getAddress().getPort());
            environment.put("AWS_EC2_METADATA_DISABLED", "false");
            String config = config("to-bigquery.yml")
                    .replace("<s3 bucket name>", bucket)
                    .replace("<path to JSON key file>", google.keyFile().toString())
                    .replace("<dataset name>", "test")
                    .replace("<gcs bucket name>", "staging");

            for (String compression : List.of("GZIP", "NONE")) {
                run(config.replace("compression: GZIP", "compression: " + compression), environment);

                String table = ClickHouse.literal(state.resolve("tables/test/dummy.ndjson"));
                assertThat(ClickHouse.query(DIGEST + "file(" + table + ", JSONEachRow, " + COLUMNS + ")", "CSV"))
                        .isEqualTo(digest);
                RecordedJob load = google.bigQuery().jobs().reversed().get(1);
                assertThat(load.outputRows()).isEqualTo(10_000_000);
                assertThat(load.sourceFiles())
                        .allMatch(uri -> uri.endsWith(compression.equals("GZIP") ? ".ndjson.gz" : ".ndjson"));
                assertThat(load.largestSplitUnit()).isLessThan(20 << 20);
                assertThat(google.storage().names("staging")).isEmpty();
                assertThat(google.bigQuery().tables("test")).containsExactly("dummy");
            }
        } finally {
            metadata.stop(0);
        }
    }

    /// Stands in for the service from which `auth_method: instance` gets its keys.
    private static HttpServer instanceMetadata() throws IOException {
        String keys = """
                {"Code": "Success", "AccessKeyId": "%s", "SecretAccessKey": "%s", "Expiration": "2999-01-01T00:00:00Z"}
                """.formatted(Minio.ACCESS_KEY, Minio.SECRET_KEY);
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", exchange -> {
                    try (exchange) {
                        byte[] body =
                                (exchange.getRequestURI().getPath().endsWith("/role") ? keys : "role").getBytes(UTF_8);
                        exchange.sendResponseHeaders(200, body.length);
                        exchange.getResponseBody().write(body);
                    }
                });
        server.start();
        return server;
    }

    private static String config(String name) throws IOException {
        return Files.readString(Path.of(System.getenv("MILLRACE_ACCEPTANCE"), name));
    }

    private static void run(String config, Map<String, String> environment) throws Exception {
        Path job = Files.writeString(directory.resolve("job.yml"), config);
        Cli.Result result = Cli.finish(Cli.start(environment, "run", job), new byte[0]);
        assertThat(result.status()).as(result.err()).isZero();
    }
}
