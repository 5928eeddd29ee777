package dev.millrace.bench.contender;

import dev.millrace.bench.check.Answers;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Operation;
import java.io.IOException;
import java.util.List;

/// A command to be timed.
public interface Contender {
    @FunctionalInterface
    interface Command {
        List<String> of(Trial trial) throws IOException;
    }

    String name();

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
}
