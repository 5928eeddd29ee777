package dev.millrace.bench.contender;

import dev.millrace.bench.check.Answers;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Operation;
import dev.millrace.bench.workload.Peer;
import dev.millrace.testkit.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/// A program to be timed.
public interface Contender {
    String name();

    /// A command whose output has the version as its first number with a dot.
    List<String> versionCommand();

    /// Writes any file that the command needs into the trial's scratch directory.
    List<String> command(Trial trial) throws IOException;

    /// Checks what the program printed or reported; the file that it wrote is checked elsewhere. By default, a scan
    /// must print the maximum of each column as a JSON object, and query 1.1 its sum.
    default void checkAnswer(Trial trial, String printed) throws IOException, RunFailure {
        if (trial.workload().operation() instanceof Operation.SumRevenue) {
            Answers.checkRevenue(printed, trial.dataset());
        } else if (trial.destination().isEmpty()) {
            Answers.checkMaxima(printed, trial.dataset());
        }
    }

    /// @param root the project's directory
    static Contender of(Peer peer, Path root) {
        Path drivers = root.resolve("bench/drivers");
        return switch (peer) {
            case CLICKHOUSE ->
                new Chdb(Tools.directory().resolve("chdb/node_modules/chdb"), drivers.resolve("run_clickhouse.js"));
            case DUCKDB -> new DuckDb(Tools.directory().resolve("peers/bin/duckdb"));
            case POLARS -> new Polars(Tools.directory().resolve("peers/bin/python"), drivers.resolve("run_polars.py"));
        };
    }
}
