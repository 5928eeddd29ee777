package dev.millrace.bench.contender;

import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Peer;
import java.nio.file.Path;
import java.util.List;

/// ClickHouse's engine, embedded in Node.
record Chdb(Path module, Path driver) implements Program {
    @Override
    public String name() {
        return Peer.CLICKHOUSE.title();
    }

    @Override
    public List<String> versionCommand() {
        return run("SELECT version()");
    }

    @Override
    public List<String> command(Trial trial) {
        return run(Sql.clickHouse(trial));
    }

    private List<String> run(String statement) {
        return List.of("node", driver.toString(), module.toString(), statement);
    }
}
