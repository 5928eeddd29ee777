package dev.millrace.bench.contender;

import dev.millrace.bench.workload.Peer;
import dev.millrace.testkit.Tools;
import java.nio.file.Path;
import java.util.List;

/// A contender with a version to report.
public interface Program extends Contender {
    /// A command whose output has the version as its first number with a dot.
    List<String> versionCommand();

    /// @param root the project's directory
    static Program of(Peer peer, Path root) {
        Path drivers = root.resolve("bench/drivers");
        return switch (peer) {
            case CLICKHOUSE ->
                new Chdb(Tools.directory().resolve("chdb/node_modules/chdb"), drivers.resolve("run_clickhouse.js"));
            case DUCKDB -> new DuckDb(Tools.directory().resolve("peers/bin/duckdb"));
            case POLARS -> new Polars(Tools.directory().resolve("peers/bin/python"), drivers.resolve("run_polars.py"));
        };
    }
}
