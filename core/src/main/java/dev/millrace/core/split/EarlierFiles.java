package dev.millrace.core.split;

import dev.millrace.core.error.JobException;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileTarget;
import dev.millrace.core.job.Input;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import dev.millrace.core.type.Schema;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// What a partitioned job finds at its destination before it starts.
///
/// @param superseded the keys that the commit removes
/// @param others the keys that a reader could take for a part of the result, and that stay unless the job writes them
record EarlierFiles(List<String> superseded, List<String> others) implements Serializable {
    private static final EarlierFiles NONE = new EarlierFiles(List.of(), List.of());

    static EarlierFiles check(SplitSink sink, Schema data, List<Input> inputs, JobContext context) {
        Store store = context.get(sink.store());

        return switch (sink.partitioning()) {
            case Partitioning.Hive hive
            when sink.mode() != SplitSink.Mode.NEW_FILE -> underRoot(hive, sink, data, inputs, store);
            case Partitioning.ById byId
            when !sink.adds() -> new EarlierFiles(List.of(), matching(byId.template(), byId.extensions(), store));
            default -> NONE;
        };
    }

    private static EarlierFiles underRoot(
            Partitioning.Hive hive, SplitSink sink, Schema data, List<Input> inputs, Store store) {
        Predicate<String> layout = hive.layout();
        List<ObjectInfo> visible = hive.visibleFiles(store).toList();
        if (sink.mode() == SplitSink.Mode.CREATE && !visible.isEmpty()) {
            throw new JobException(store.describe(visible.getFirst().key()) + " already exists under "
                    + store.describe(hive.root()) + "; use --mode append or --mode replace");
        }
        List<ObjectInfo> own =
                visible.stream().filter(object -> layout.test(object.key())).toList();
        List<String> others = visible.stream()
                .filter(object -> object.size() != 0)
                .map(ObjectInfo::key)
                .filter(layout.negate())
                .toList();
        if (sink.mode() == SplitSink.Mode.REPLACE) {
            return new EarlierFiles(removable(own, FileTarget.inputTest(inputs, sink.store(), store), store), others);
        }
        requireSameStart(own, store, sink.encoding(), data);
        return new EarlierFiles(List.of(), others);
    }

    /// Returns the keys, unless one of them is an input.
    static List<String> removable(Collection<ObjectInfo> files, Predicate<String> isInput, Store store) {
        List<String> keys = files.stream().map(ObjectInfo::key).toList();
        keys.stream().filter(isInput).findFirst().ifPresent(key -> {
            throw new JobException(store.describe(key)
                    + " is an input, and one of the files to replace; write somewhere that the source does not cover");
        });
        return keys;
    }

    /// Checks the smallest file for all of them.
    static void requireSameStart(Collection<ObjectInfo> files, Store store, Encoding encoding, Schema data) {
        files.stream()
                .filter(file -> file.size() > 0)
                .min(Comparator.comparingLong(ObjectInfo::size))
                .ifPresent(file -> FileTarget.checkSibling(store, file, encoding, data));
    }

    private static List<String> matching(String template, String extensions, Store store) {
        String stem = template.substring(0, template.length() - extensions.length());
        String prefix = stem.substring(0, stem.indexOf(Partitioning.PLACEHOLDER));
        String regex = Arrays.stream(stem.split(Pattern.quote(Partitioning.PLACEHOLDER), -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*", "", "(\\.\\d+)?" + Pattern.quote(extensions)));
        int depth =
                (int) stem.chars().skip(prefix.length()).filter(c -> c == '/').count();
        return store.list(prefix, depth)
                .map(ObjectInfo::key)
                .filter(Pattern.compile(regex).asMatchPredicate())
                .toList();
    }
}
