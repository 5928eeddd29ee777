package dev.millrace.core.split;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.store.HivePath;
import dev.millrace.core.type.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The text that stands for `{_partition_id}`.
final class PartitionIds {
    private static final Pattern UNFIT = Pattern.compile("[*?{}\\p{Cc}]");
    private static final Set<String> NO_NAMES = Set.of("", ".", "..");

    private PartitionIds() {}

    /// As ClickHouse's `toString`. A lone null takes hive's word for it.
    static String of(List<@Nullable String> values, List<DataType> types) {
        if (values.size() > 1) {
            return IntStream.range(0, values.size())
                    .mapToObj(i -> literal(values.get(i), types.get(i)))
                    .collect(Collectors.joining(",", "(", ")"));
        }
        String value = values.getFirst();
        if (HivePath.NULL.equals(value)) {
            throw unfit(value, "it stands for null");
        }
        return value == null ? HivePath.NULL : value;
    }

    private static String literal(@Nullable String value, DataType type) {
        return value == null ? "NULL" : DataType.isBare(type) ? value : DataType.literal(value);
    }

    /// A `/` makes directories, but never one outside of the directory that the template names.
    static String fill(String template, String id) {
        if (UNFIT.matcher(id).find()) {
            throw unfit(id, "it has a wildcard or a control character");
        }
        String stem = template.replace(Partitioning.PLACEHOLDER, id);
        int directory = template.lastIndexOf('/', template.indexOf(Partitioning.PLACEHOLDER)) + 1;
        if (Arrays.stream(stem.substring(directory).split("/", -1)).anyMatch(NO_NAMES::contains)) {
            throw unfit(id, "it makes a name that is empty, '.' or '..'");
        }
        return stem;
    }

    private static JobException unfit(String id, String reason) {
        return new JobException("the partition " + Messages.quote(id) + " cannot stand for " + Partitioning.PLACEHOLDER
                + ", as " + reason + "; leave that out of the destination to get hive directories, which escape it");
    }
}
