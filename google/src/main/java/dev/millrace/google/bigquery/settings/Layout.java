package dev.millrace.google.bigquery.settings;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How a table that a load makes is laid out.
///
/// @param clustering the names of columns; empty for none
public record Layout(
        @Nullable Partitioning partitioning,
        List<String> clustering,
        @Nullable String description) implements Serializable {
    public static final Layout PLAIN = new Layout(null, List.of(), null);

    /// How rows are divided among partitions.
    public sealed interface Partitioning extends Serializable {}

    /// @param field null for the time of loading
    public record ByTime(
            Unit unit, @Nullable String field, @Nullable Duration expiry) implements Partitioning {}

    /// The span of one partition.
    public enum Unit {
        HOUR,
        DAY,
        MONTH,
        YEAR
    }

    /// Partitions of `interval` integers each, from `start` up to `end`.
    public record ByRange(String field, long start, long end, long interval) implements Partitioning {}

    public Layout {
        clustering = List.copyOf(clustering);
    }
}
