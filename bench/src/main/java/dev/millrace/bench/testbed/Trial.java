package dev.millrace.bench.testbed;

import dev.millrace.bench.input.Dataset;
import dev.millrace.bench.input.Format;
import dev.millrace.bench.shape.Shape;
import dev.millrace.bench.workload.Output;
import dev.millrace.bench.workload.Workload;
import java.nio.file.Path;
import java.util.Optional;

/// A workload with its input in place, ready for any tool to run.
///
/// @param destination present if the workload writes
/// @param scratch a directory for configs and receipts
public record Trial(
        Workload workload, Dataset dataset, Address source, Optional<Destination> destination, Path scratch) {
    /// The file or object to write.
    public record Destination(Address address, Output output) {}

    public Trial withoutDestination() {
        return new Trial(workload, dataset, source, Optional.empty(), scratch);
    }

    public Trial withSource(Address other) {
        return new Trial(workload, dataset, other, destination, scratch);
    }

    public Format format() {
        return dataset.input().format();
    }

    public Shape shape() {
        return dataset.input().shape();
    }

    public boolean hasHeader() {
        return dataset.input().dialect().hasHeader();
    }
}
