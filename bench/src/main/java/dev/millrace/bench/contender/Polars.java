package dev.millrace.bench.contender;

import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Operation;
import dev.millrace.bench.workload.Peer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// Polars' streaming engine, in Python.
record Polars(Path python, Path driver) implements Program {
    @Override
    public String name() {
        return Peer.POLARS.title();
    }

    @Override
    public List<String> versionCommand() {
        return List.of(python.toString(), "-c", "import polars; print(polars.__version__)");
    }

    @Override
    public List<String> command(Trial trial) {
        List<String> command = new ArrayList<>(
                List.of(python.toString(), driver.toString(), trial.source().location()));
        trial.destination().ifPresent(to -> command.addAll(List.of(to.address().location(), "--to=" + to.output())));
        command.add(trial.shape().columns().stream()
                .map(column -> column.name() + ":" + column.type())
                .collect(Collectors.joining(",", "--columns=", "")));
        if (trial.workload().operation() instanceof Operation.SumRevenue) {
            command.add("--revenue");
        }
        command.add("--read=" + trial.format());
        if (trial.hasHeader()) {
            command.add("--header");
        }
        return command;
    }
}
