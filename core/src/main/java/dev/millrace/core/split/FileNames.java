package dev.millrace.core.split;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.file.FileTarget;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.KeyFamily;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.Store;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Names the files of each partition, and deals with what it finds under those names.
final class FileNames {
    private final SplitPlan plan;
    private final SplitSink sink;
    private final Store store;
    private final Predicate<String> isInput;
    private final List<String> superseded = new ArrayList<>();

    FileNames(SplitPlan plan, JobContext context) {
        this.plan = plan;
        this.sink = plan.sink();
        this.store = context.get(sink.store());
        this.isInput = FileTarget.inputTest(plan.inputs(), sink.store(), store);
    }

    /// The earlier files of the claimed partitions that are to be overwritten or removed.
    List<String> superseded() {
        return List.copyOf(superseded);
    }

    /// Returns what gives the partition's files, one after another.
    Iterator<FileTarget> claim(String stem) {
        boolean hive = sink.partitioning() instanceof Partitioning.Hive;
        var family = new KeyFamily(
                hive ? stem + plan.runName() : stem, sink.partitioning().extensions());
        if (!hive && sink.mode() == SplitSink.Mode.NEW_FILE) {
            Set<Integer> taken = family.members(store, KeyFamily.NUMBERS).keySet();
            return Stream.iterate(0, number -> number + 1)
                    .filter(number -> !taken.contains(number))
                    .map(number -> target(family.member(number == 0 ? "" : number.toString()), false))
                    .iterator();
        }
        if (sink.maxFileBytes() > 0) {
            return numbered(family, hive ? new TreeMap<>() : family.members(store, "(?!0{5})\\d{5}"));
        }
        String key = family.member("");
        return List.of(hive ? target(key, false) : whole(key)).iterator();
    }

    private FileTarget whole(String key) {
        if (sink.mode() == SplitSink.Mode.REPLACE) {
            Optional<ObjectInfo> earlier = store.stat(key);
            EarlierFiles.removable(earlier.stream().toList(), isInput, store);
            return target(key, earlier.isPresent());
        }
        return FileTarget.check(
                store,
                key,
                ObjectInfo.UNKNOWN_SIZE,
                WriteMode.valueOf(sink.mode().name()),
                sink.encoding(),
                plan.data());
    }

    private Iterator<FileTarget> numbered(KeyFamily family, NavigableMap<Integer, ObjectInfo> earlier) {
        int first = 1;
        if (sink.mode() == SplitSink.Mode.REPLACE) {
            superseded.addAll(EarlierFiles.removable(earlier.values(), isInput, store));
        } else if (sink.mode() == SplitSink.Mode.CREATE && !earlier.isEmpty()) {
            throw new Precondition.Absent()
                    .violatedBy(store.describe(
                            requireNonNull(earlier.firstEntry()).getValue().key()));
        } else if (!earlier.isEmpty()) {
            EarlierFiles.requireSameStart(earlier.values(), store, sink.encoding(), plan.data());
            first = earlier.lastKey() + 1;
        }
        return IntStream.rangeClosed(first, SplitSink.MAX_FILES)
                .mapToObj(number ->
                        target(family.member(String.format(Locale.ROOT, "%05d", number)), earlier.containsKey(number)))
                .iterator();
    }

    private static FileTarget target(String key, boolean overwrites) {
        return new FileTarget(
                key, ObjectInfo.UNKNOWN_SIZE, overwrites ? new Precondition.Any() : new Precondition.Absent(), null);
    }
}
