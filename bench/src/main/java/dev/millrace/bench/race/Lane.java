package dev.millrace.bench.race;

import dev.millrace.bench.check.Outputs;
import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.host.Stopwatch;
import dev.millrace.bench.host.Usage;
import dev.millrace.bench.result.Score;
import dev.millrace.bench.testbed.Address;
import dev.millrace.bench.testbed.Testbed;
import dev.millrace.bench.testbed.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One tool's runs of one workload. After a failure it runs no more.
final class Lane {
    private final Contender contender;
    private final Testbed testbed;
    private final Stopwatch stopwatch;
    private final List<Usage> runs = new ArrayList<>();
    private long outputBytes;
    private @Nullable String failure;

    Lane(Contender contender, Testbed testbed, Stopwatch stopwatch) {
        this.contender = contender;
        this.testbed = testbed;
        this.stopwatch = stopwatch;
    }

    /// Runs and checks the trial, but keeps no figures.
    void rehearse(Trial trial) throws IOException, InterruptedException {
        attempt(trial, "untimed");
    }

    void time(Trial trial) throws IOException, InterruptedException {
        Optional<Usage> usage = attempt(trial, "run " + (runs.size() + 1));
        if (usage.isPresent()) {
            runs.add(usage.get());
            outputBytes = trial.destination().isPresent()
                    ? testbed.size(trial.destination().get().address())
                    : 0;
        }
    }

    Score score() {
        return failure == null
                ? new Score.Timed(contender.name(), List.copyOf(runs), outputBytes)
                : new Score.Failed(contender.name(), failure);
    }

    private Optional<Usage> attempt(Trial trial, String occasion) throws IOException, InterruptedException {
        if (failure != null) {
            return Optional.empty();
        }
        System.err.printf("%s: %s, %s: ", trial.workload().name(), contender.name(), occasion);
        try {
            Usage usage = runAndCheck(trial);
            System.err.printf("%.2f s%n", usage.wallSeconds());
            return Optional.of(usage);
        } catch (RunFailure e) {
            failure = String.valueOf(e.getMessage());
            System.err.println(failure);
            return Optional.empty();
        }
    }

    private Usage runAndCheck(Trial trial) throws IOException, InterruptedException, RunFailure {
        testbed.clearOutputs();
        Stopwatch.Finished finished = stopwatch.run(
                contender.command(trial),
                testbed.environment(trial.workload().place()),
                trial.source() instanceof Address.Piped(List<Path> files) ? files : List.of());
        contender.checkAnswer(trial, finished.output());
        if (trial.destination().isPresent()) {
            Trial.Destination written = trial.destination().get();
            Outputs.check(written.address(), written.output(), trial.dataset());
        }
        return finished.usage();
    }
}
