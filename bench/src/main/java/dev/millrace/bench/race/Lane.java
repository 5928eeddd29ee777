package dev.millrace.bench.race;

import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.result.Score;
import dev.millrace.bench.testbed.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One tool's runs of one workload. After a failure it runs no more.
public final class Lane<R extends Run> {
    private final String name;
    private final Runner<R> runner;
    private final List<R> runs = new ArrayList<>();
    private @Nullable String failure;

    public Lane(Runner<R> runner) {
        this(runner.name(), runner);
    }

    Lane(String name, Runner<R> runner) {
        this.name = name;
        this.runner = runner;
    }

    /// Runs and checks the trial, but keeps no figures.
    public void rehearse(Trial trial) throws IOException, InterruptedException {
        attempt(trial, "untimed");
    }

    void time(Trial trial) throws IOException, InterruptedException {
        attempt(trial, "run " + (runs.size() + 1)).ifPresent(runs::add);
    }

    public List<R> runs() {
        return List.copyOf(runs);
    }

    public Score score() {
        return failure == null
                ? new Score.Timed(
                        name,
                        runs.stream().map(Run::usage).toList(),
                        runs.getLast().outputBytes())
                : new Score.Failed(name, failure);
    }

    private Optional<R> attempt(Trial trial, String occasion) throws IOException, InterruptedException {
        if (failure != null) {
            return Optional.empty();
        }
        System.err.printf("%s: %s, %s: ", trial.workload().name(), name, occasion);
        try {
            R run = runner.run(trial);
            System.err.printf("%.2f s%n", run.usage().wallSeconds());
            return Optional.of(run);
        } catch (RunFailure e) {
            failure = String.valueOf(e.getMessage());
            System.err.println(failure);
            return Optional.empty();
        }
    }
}
