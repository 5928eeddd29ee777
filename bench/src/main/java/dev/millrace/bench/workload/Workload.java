package dev.millrace.bench.workload;

import static java.util.Objects.requireNonNull;

import dev.millrace.bench.input.Input;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/// One job of the benchmark.
///
/// @param copies how many times over the input is read
/// @param targets the commands of millrace that are timed, and what each has to achieve
public record Workload(
        String name, Input input, Place place, int copies, Operation operation, Map<Door, Target> targets) {
    public Workload {
        targets = Collections.unmodifiableMap(new TreeMap<>(targets));
    }

    /// A job for `copy`.
    public Workload(String name, Input input, Place place, Operation operation, Target target) {
        this(name, input, place, 1, operation, Map.of(Door.COPY, target));
    }

    public Target target(Door door) {
        return requireNonNull(targets.get(door));
    }

    /// The same job, timed through `sql` as well.
    public Workload andSql(Target target) {
        Map<Door, Target> more = new TreeMap<>(targets);
        more.put(Door.SQL, target);
        return new Workload(name, input, place, copies, operation, more);
    }

    /// The same job, timed through none but these commands. That may leave it without a target.
    public Workload through(Collection<Door> doors) {
        Map<Door, Target> fewer = new TreeMap<>(targets);
        fewer.keySet().retainAll(doors);
        return new Workload(name, input, place, copies, operation, fewer);
    }

    /// The same job, with its input elsewhere.
    public Workload at(Place other) {
        return new Workload(name, input, other, copies, operation, targets);
    }

    /// The same input, but written to a local CSV file whose values can be checked.
    public Workload asCsvRewrite() {
        return new Workload(name, input, place, copies, new Operation.Rewrite(Output.CSV, Place.LOCAL), targets);
    }
}
