package dev.millrace.bench.result;

import dev.millrace.bench.host.Usage;
import java.util.List;
import java.util.Optional;

/// How one tool did on one workload.
public sealed interface Score {
    String tool();

    /// Every run gave the right answer.
    ///
    /// @param outputBytes 0 if the tool wrote nothing
    record Timed(String tool, List<Usage> runs, long outputBytes) implements Score {
        public double wallSeconds() {
            return Median.of(runs, Usage::wallSeconds);
        }

        public double cpuSeconds() {
            return Median.of(runs, Usage::cpuSeconds);
        }

        /// The highest of any run, since a limit has to hold every time.
        public long peakBytes() {
            return runs.stream().mapToLong(Usage::peakBytes).max().orElseThrow();
        }
    }

    /// A run failed or gave a wrong answer, so none of the tool's times count.
    record Failed(String tool, String reason) implements Score {}

    default Optional<Timed> timed() {
        return this instanceof Timed timed ? Optional.of(timed) : Optional.empty();
    }
}
