package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ClickHouseServer;
import dev.millrace.testkit.Minio;
import dev.millrace.testkit.google.GoogleStandIn;
import dev.millrace.testkit.relay.HttpRelay;
import dev.millrace.testkit.relay.Mishap;
import dev.millrace.testkit.relay.Mishaps;
import dev.millrace.testkit.relay.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Kills a real process twice: once it has a checkpoint, and just after its commit has taken effect.
@Timeout(180)
class ResumeKillTest {
    private static final String CSV = Orders.csv(Set.of());

    @TempDir
    Path directory;

    private Path input;
    private Path state;
    private Map<String, String> environment = Map.of();
    private volatile Process running;

    @BeforeEach
    void writeInput() throws IOException {
        input = Files.writeString(directory.resolve("in.csv"), CSV);
        state = directory.resolve("state");
    }

    private Cli.Result copy(Object... arguments) throws Exception {
        running = Cli.start(
                environment,
                Stream.concat(Stream.of("copy", "--schema", Orders.SCHEMA, "--resume", state), Stream.of(arguments))
                        .toArray());
        return Cli.finish(running, new byte[0]);
    }

    private boolean stateHas(String entry) {
        try {
            return Files.exists(state) && Files.readString(state).contains(" " + entry + " {");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Mishap kill() {
        return new Mishap.LoseAnswer(() -> {
            running.toHandle().destroyForcibly();
            running.onExit().join();
        });
    }

    private void killWhen(Predicate<Request> moment, HttpRelay relay, Object... arguments) throws Exception {
        relay.plan(Mishaps.first(1, moment, kill()));
        Cli.Result killed = copy(arguments);
        assertThat(killed.status()).as(killed.err()).isEqualTo(137);
        relay.plan(Mishaps.NONE);
    }

    /// @param commit tells the request that publishes, among those after the journal has `entry`
    private void surviveKills(HttpRelay relay, String entry, Predicate<Request> commit, Object... arguments)
            throws Exception {
        killWhen(_ -> stateHas("checkpoint"), relay, arguments);
        assertThat(Files.readString(state)).doesNotContain(Minio.SECRET_KEY, ClickHouseServer.PASSWORD);
        killWhen(request -> commit.test(request) && stateHas(entry), relay, arguments);
        Cli.Result last = copy(arguments);
        assertThat(last.status()).as(last.err()).isZero();
        assertThat(last.err())
                .contains("only the commit is left", "Done: 100,000 rows")
                .doesNotContain("left behind");
    }

    private static Map<String, String> through(HttpRelay relay, URI server, Map<String, String> environment) {
        Map<String, String> relayed = new HashMap<>(environment);
        relayed.replaceAll((_, value) ->
                value.replace(server.getAuthority(), relay.endpoint().getAuthority()));
        return relayed;
    }

    @Test
    void appendsOnceInS3() throws Exception {
        Minio minio = Minio.shared();
        String bucket = minio.newBucket();
        minio.put(bucket, "in.csv.gz", Cli.gzip(CSV));
        minio.put(bucket, "out.csv", "id,part,note\n".getBytes(UTF_8));
        try (var relay = new HttpRelay(minio.endpoint())) {
            environment = through(relay, minio.endpoint(), minio.environment());
            Object[] arguments = {"s3://" + bucket + "/in.csv.gz", "s3://" + bucket + "/out.csv", "--mode", "append"};
            killWhen(request -> request.is("POST .*uploads"), relay, arguments);
            surviveKills(relay, "staged", request -> request.is("POST .*uploadId"), arguments);
        }

        assertThat(Arrays.mismatch(minio.get(bucket, "out.csv"), CSV.getBytes(UTF_8)))
                .isEqualTo(-1);
        assertThat(minio.openUploads(bucket, "out.csv")).isZero();
    }

    /// The rerun must not leave the killed run's files beside those of a job that has come between.
    @Test
    void takesItsHiveFilesBackIfAnotherJobHasWrittenMeanwhile() throws Exception {
        Minio minio = Minio.shared();
        String bucket = minio.newBucket();
        try (var relay = new HttpRelay(minio.endpoint())) {
            environment = through(relay, minio.endpoint(), minio.environment());
            Object[] arguments = {input, "s3://" + bucket + "/t/", "--to=csv", "--partition-by=part"};
            killWhen(request -> request.is("POST .*uploadId"), relay, arguments);
            minio.put(bucket, "t/part=1/other.csv", "id,note\n1,a\n".getBytes(UTF_8));

            assertThat(copy(arguments).err()).contains("another job is writing there");
        }
        assertThat(minio.keys(bucket)).containsExactly("t/part=1/other.csv");
    }

    @Test
    void createsOnceInCloudStorage() throws Exception {
        try (var google = GoogleStandIn.start(directory.resolve("google"));
                var relay = new HttpRelay(google.endpoint())) {
            google.storage().createBucket("lake");
            environment = through(relay, google.endpoint(), google.environment());

            surviveKills(relay, "staged", request -> request.is("POST .*compose"), input, "gs://lake/out.csv");

            assertThat(Arrays.mismatch(google.storage().get("lake", "out.csv"), CSV.getBytes(UTF_8)))
                    .isEqualTo(-1);
            assertThat(google.storage().names("lake")).containsExactly("out.csv");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--mode=append", "--staging=gs://lake/tmp"})
    void loadsBigQueryOnce(String option) throws Exception {
        try (var google = GoogleStandIn.start(directory.resolve("google"));
                var relay = new HttpRelay(google.endpoint())) {
            google.storage().createBucket("lake");
            google.bigQuery().createDataset("sales");
            environment = through(relay, google.endpoint(), google.environment());

            surviveKills(
                    relay,
                    "publishing job",
                    request -> request.is("POST .*/jobs"),
                    input,
                    "bigquery://" + google.project() + "/sales/orders",
                    option);

            List<String> rows = google.bigQuery().rows("sales", "orders");
            assertThat(List.of(rows.size(), Set.copyOf(rows).size())).containsOnly(Orders.ROWS);
            assertThat(google.bigQuery().tables("sales")).containsExactly("orders");
            assertThat(google.storage().names("lake")).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "append"})
    void loadsClickHouseOnce(String mode) throws Exception {
        ClickHouseServer server = ClickHouseServer.shared();
        String database = server.newDatabase();
        if (mode.equals("append")) {
            server.query("CREATE TABLE " + database + ".t (" + Orders.SCHEMA
                    + ") ENGINE = MergeTree PARTITION BY part ORDER BY id");
        }
        try (var relay = new HttpRelay(URI.create("http://127.0.0.1:" + server.port()))) {
            String table = "clickhouse://" + relay.endpoint().getAuthority() + "/" + database + "/t";

            surviveKills(
                    relay,
                    "staged",
                    request -> request.opening()
                            .matches("(?s).*(ALTER TABLE \\S+\\.`t` ATTACH|RENAME TABLE \\S+ TO \\S+\\.`t`).*"),
                    input,
                    table,
                    "--mode",
                    mode);
        }

        assertThat(server.query("SELECT count(), uniqExact(id) FROM " + database + ".t"))
                .isEqualTo("100000\t100000\n");
        assertThat(server.query("SELECT name FROM system.tables WHERE database = '" + database + "'"))
                .isEqualTo("t\n");
    }
}
