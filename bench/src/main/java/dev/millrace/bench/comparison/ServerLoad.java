package dev.millrace.bench.comparison;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.bench.check.Answers;
import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.Millrace;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.testkit.ClickHouseServer;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Loads lineorder into an empty table of a ClickHouse server: by posting the local CSV file, and with millrace.
public final class ServerLoad {
    private static final String TABLE = "lineorder";

    private final ClickHouseServer server = ClickHouseServer.shared();
    private final Millrace millrace;
    private @Nullable String firstChecksum;

    public ServerLoad(Millrace millrace) {
        this.millrace = millrace;
    }

    public Comparison comparison() {
        return new Comparison(new Load("curl posts the CSV", this::post), List.of(new Load("millrace", this::copy)));
    }

    private List<String> post(Trial trial) {
        String statement = URLEncoder.encode("INSERT INTO " + TABLE + " FORMAT CSV", UTF_8);
        return List.of(
                "curl",
                "--disable",
                "--no-progress-meter",
                "--fail-with-body",
                "--request",
                "POST",
                "--upload-file",
                trial.dataset()
                        .directory()
                        .resolve(trial.dataset().input().pattern())
                        .toString(),
                "http://127.0.0.1:" + server.port() + "/insert?query=" + statement.replace("+", "%20"));
    }

    private List<String> copy(Trial trial) throws IOException {
        String table = "clickhouse://127.0.0.1:" + server.port() + "/default/" + TABLE;
        return millrace.copy(trial, table, List.of("--mode=append"));
    }

    private final class Load implements Contender {
        private final String name;
        private final Contender.Command command;

        Load(String name, Contender.Command command) {
            this.name = name;
            this.command = command;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public List<String> command(Trial trial) throws IOException {
            server.query("CREATE TABLE %s (%s) ENGINE = MergeTree ORDER BY LO_ORDERKEY"
                    .formatted(TABLE, trial.shape().schema()));
            return command.of(trial);
        }

        /// Drops the table, so that its merges take no time from the next run.
        @Override
        public void checkAnswer(Trial trial, String printed) throws RunFailure {
            String rows = server.query("SELECT count() FROM " + TABLE).strip();
            String checksum = server.query("SELECT sum(cityHash64(*)) FROM " + TABLE);
            server.query("DROP TABLE " + TABLE);
            if (firstChecksum == null) {
                firstChecksum = checksum;
            }
            Answers.expect("the number of rows", trial.dataset().summary().rows(), rows);
            Answers.expect("the checksum", firstChecksum, checksum);
        }
    }
}
