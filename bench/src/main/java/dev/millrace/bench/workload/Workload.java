package dev.millrace.bench.workload;

import dev.millrace.bench.input.Input;

/// One line of the benchmark.
///
/// @param copies how many times over the input is read
/// @param door how the job is given to millrace
public record Workload(
        String name, Input input, Place place, int copies, Operation operation, Door door, Target target) {
    /// The commands of millrace that can run a workload.
    public enum Door {
        COPY,
        RUN
    }

    public Workload(String name, Input input, Place place, Operation operation, Target target) {
        this(name, input, place, 1, operation, Door.COPY, target);
    }

    /// The same input through the same door, but written to a local CSV file whose values can be checked.
    public Workload asCsvRewrite() {
        return new Workload(name, input, place, copies, new Operation.Rewrite(Output.CSV, Place.LOCAL), door, target);
    }
}
