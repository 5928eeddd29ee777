package dev.millrace.bench.result;

import dev.millrace.bench.host.Usage;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/// How one tool did on one workload.
public sealed interface Score {
    String tool();

    /// Every run gave the right answer.
    ///
    /// @param outputBytes 0 if the tool wrote nothing
    record Timed(String tool, List<Usage> runs, long outputBytes) implements Score {
        double wallSeconds() {
            return median(Usage::wallSeconds);
        }

        double cpuSeconds() {
            return median(Usage::cpuSeconds);
        }

        /// The highest of any run, since a limit has to hold every time.
        long peakBytes() {
            return runs.stream().mapToLong(Usage::peakBytes).max().orElseThrow();
        }

        private double median(ToDoubleFunction<Usage> figure) {
            double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
            return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
        }
    }

    /// A run failed or gave a wrong answer, so none of the tool's times count.
    record Failed(String tool, String reason) implements Score {}

    default Optional<Timed> timed() {
        return this instanceof Timed timed ? Optional.of(timed) : Optional.empty();
    }
}
