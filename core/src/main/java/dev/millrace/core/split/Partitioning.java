package dev.millrace.core.split;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.HivePath;
import dev.millrace.core.store.KeyFamily;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import dev.millrace.core.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Which rows go together, and under which key. A key is a stem, a number if there is one, and the extensions.
public sealed interface Partitioning extends Serializable {
    String PLACEHOLDER = "{_partition_id}";

    /// The columns whose values make a partition.
    List<String> columns();

    /// Those of [#columns] that the files leave out.
    List<String> omitted();

    /// @param values ClickHouse's text of each
    String stem(List<@Nullable String> values, List<DataType> types);

    String extensions();

    /// All the rows are one partition.
    record None(String key) implements Partitioning {
        @Override
        public List<String> columns() {
            return List.of();
        }

        @Override
        public List<String> omitted() {
            return List.of();
        }

        String stem() {
            return KeyFamily.of(key).stem();
        }

        @Override
        public String stem(List<@Nullable String> values, List<DataType> types) {
            return stem();
        }

        @Override
        public String extensions() {
            return KeyFamily.of(key).extensions();
        }
    }

    /// The text of the value, or of the tuple of several, takes the place of `{_partition_id}` in a key.
    record ById(String template, List<String> columns, List<String> omitted) implements Partitioning {
        public ById {
            if (!template.contains(PLACEHOLDER) || columns.isEmpty()) {
                throw new UsageException(
                        "partitioned files need columns to partition by, and " + PLACEHOLDER + " in their name");
            }
        }

        @Override
        public String stem(List<@Nullable String> values, List<DataType> types) {
            return PartitionIds.fill(family().stem(), PartitionIds.of(values, types));
        }

        @Override
        public String extensions() {
            return family().extensions();
        }

        private KeyFamily family() {
            return KeyFamily.of(template, template.lastIndexOf(PLACEHOLDER));
        }
    }

    /// `root/column=value/`, with files whose names no other job takes.
    ///
    /// @param root a directory, with or without its last `/`
    /// @param extensions with their dots, such as `.csv.gz`
    record Hive(String root, String extensions, List<String> columns, List<String> omitted) implements Partitioning {
        public Hive {
            root = root.isEmpty() || root.endsWith("/") ? root : root + "/";
            if (columns.isEmpty()) {
                throw new UsageException("partitioned files need columns to partition by");
            }
        }

        @Override
        public String stem(List<@Nullable String> values, List<DataType> types) {
            return IntStream.range(0, columns.size())
                    .mapToObj(i -> HivePath.directory(columns.get(i), values.get(i)) + "/")
                    .collect(Collectors.joining("", root, ""));
        }

        Stream<ObjectInfo> visibleFiles(Store store) {
            return store.list(root, Integer.MAX_VALUE).filter(object -> !Glob.isHidden(object.key(), root));
        }

        /// Accepts the keys that this layout could have written.
        Predicate<String> layout() {
            String directories = columns.stream()
                    .map(column -> Pattern.quote(HivePath.directory(column, "")) + "[^/]*/")
                    .collect(Collectors.joining());
            return Pattern.compile(Pattern.quote(root) + directories + "[^/]+" + Pattern.quote(extensions))
                    .asMatchPredicate();
        }
    }
}
