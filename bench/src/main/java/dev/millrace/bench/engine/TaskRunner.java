package dev.millrace.bench.engine;

import dev.millrace.bench.check.Answers;
import dev.millrace.bench.check.Outputs;
import dev.millrace.bench.contender.Millrace;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.host.Stopwatch;
import dev.millrace.bench.host.Usage;
import dev.millrace.bench.race.Run;
import dev.millrace.bench.race.Runner;
import dev.millrace.bench.testbed.Testbed;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Place;
import java.io.IOException;
import java.util.List;

/// Runs a task in one process and checks it. A read takes the objects that the last write left.
///
/// @param serial whether the task's serial settings replace the defaults
record TaskRunner(Task task, boolean serial, Testbed testbed, Stopwatch stopwatch, Millrace millrace)
        implements Runner<Run> {
    @Override
    public String name() {
        return "%s %s, %s".formatted(task.verb(), task.glob(), serial ? "serial" : "defaults");
    }

    @Override
    public Run run(Trial trial) throws IOException, InterruptedException, RunFailure {
        if (task.writes()) {
            testbed.clearOutputs();
        }
        String settings = serial ? "SET " + task.serialSettings() + "; " : "";
        Stopwatch.Finished finished = stopwatch.run(
                millrace.sql(settings + task.statements(trial, testbed)), testbed.environment(Place.LINK), List.of());
        List<Long> sizes = testbed.outputObjectSizes();
        Answers.expect("the number of objects", task.objects(), sizes.size());
        if (task.writes()) {
            Outputs.check(testbed.output(Place.S3, task.glob()), Task.FORMAT, trial.dataset());
        } else {
            Answers.checkMaxima(finished.output(), trial.dataset());
        }
        long bytes = sizes.stream().mapToLong(Long::longValue).sum();
        if (serial) {
            checkCap(bytes, finished.usage());
        }
        return new Run.Checked(finished.usage(), task.writes() ? bytes : 0);
    }

    private void checkCap(long bytes, Usage usage) throws RunFailure {
        if (bytes / usage.wallSeconds() > task.serialConnections() * Testbed.LINK_BYTES_PER_SECOND) {
            throw new RunFailure("%d bytes in %.2f s is too fast: the settings or the link's cap did not hold"
                    .formatted(bytes, usage.wallSeconds()));
        }
    }
}
