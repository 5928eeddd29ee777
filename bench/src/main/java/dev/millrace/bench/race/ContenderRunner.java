package dev.millrace.bench.race;

import dev.millrace.bench.check.Outputs;
import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.host.Stopwatch;
import dev.millrace.bench.testbed.Address;
import dev.millrace.bench.testbed.Testbed;
import dev.millrace.bench.testbed.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/// Runs a contender as one process, and reads back what it wrote.
record ContenderRunner(Contender contender, Testbed testbed, Stopwatch stopwatch) implements Runner<Run> {

    @Override
    public String name() {
        return contender.name();
    }

    @Override
    public Run run(Trial trial) throws IOException, InterruptedException, RunFailure {
        testbed.clearOutputs();
        Stopwatch.Finished finished = stopwatch.run(
                contender.command(trial),
                testbed.environment(trial.workload().place()),
                trial.source() instanceof Address.Piped(List<Path> files) ? files : List.of());
        contender.checkAnswer(trial, finished.output());
        if (trial.destination().isEmpty()) {
            return new Run.Checked(finished.usage(), 0);
        }
        Trial.Destination written = trial.destination().get();
        Outputs.check(written.address(), written.output(), trial.dataset());
        return new Run.Checked(finished.usage(), testbed.size(written.address()));
    }
}
