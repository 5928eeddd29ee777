package dev.millrace.google.bigquery.table;

import com.google.api.services.bigquery.model.Clustering;
import com.google.api.services.bigquery.model.RangePartitioning;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TimePartitioning;
import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Log;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.Destination;
import dev.millrace.google.bigquery.settings.Layout;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Partitioning, clustering and the key of encryption, which a copy job needs alike on both sides and cannot change.
public final class Layouts {
    private Layouts() {}

    /// A table with nothing but the layout that the destination has after the load.
    public static Table define(Layout wanted, Destination destination, @Nullable Table existing, Log log) {
        TableName name = destination.table();
        if (existing == null || (destination.mode() == Destination.Mode.RECREATE && !name.isPartition())) {
            return define(
                            wanted.partitioning() == null && name.isPartition()
                                    ? impliedBy(name)
                                    : wanted.partitioning(),
                            wanted.clustering())
                    .setEncryptionConfiguration(existing == null ? null : existing.getEncryptionConfiguration());
        }
        Table kept = copyOf(existing);
        if (name.isPartition() && kept.getTimePartitioning() == null && kept.getRangePartitioning() == null) {
            throw new JobException("cannot load " + name + ": the table has no partitions");
        }
        TimePartitioning byTime = kept.getTimePartitioning();
        if (byTime != null
                && name.isPartition()
                && !name.table().endsWith("__")
                && !unitOf(name).map(Enum::name).equals(Optional.ofNullable(byTime.getType()))) {
            throw new JobException("cannot load " + name + ": the table has a partition for each " + byTime.getType()
                    + ", and the decorator names none");
        }
        Table asked = define(wanted.partitioning(), wanted.clustering());
        if ((wanted.partitioning() != null && !hasSamePartitions(asked, kept))
                || (partitionLife(asked).isPresent() && !partitionLife(asked).equals(partitionLife(kept)))
                || (!wanted.clustering().isEmpty() && !hasSameClusters(asked, kept))) {
            log.log(
                    Log.Level.WARN,
                    name.whole() + " keeps its own partitioning and clustering; "
                            + "only a new table, or mode delete_in_advance, gets those of the config");
        }
        return kept;
    }

    /// A table with nothing but the layout of this one.
    public static Table copyOf(Table table) {
        return new Table()
                .setTimePartitioning(table.getTimePartitioning())
                .setRangePartitioning(table.getRangePartitioning())
                .setClustering(table.getClustering())
                .setEncryptionConfiguration(table.getEncryptionConfiguration());
    }

    /// The life of partitions counts too, since a table that kept its own would drop rows that a new one holds.
    public static boolean isSame(Table one, Table other) {
        return hasSamePartitions(one, other)
                && hasSameClusters(one, other)
                && partitionLife(one).equals(partitionLife(other));
    }

    /// In milliseconds; nothing if partitions do not expire.
    public static Optional<Long> partitionLife(Table table) {
        return Optional.ofNullable(table.getTimePartitioning()).map(TimePartitioning::getExpirationMs);
    }

    private static boolean hasSamePartitions(Table one, Table other) {
        return Objects.equals(one.getRangePartitioning(), other.getRangePartitioning())
                && Stream.<Function<TimePartitioning, @Nullable String>>of(
                                TimePartitioning::getType, TimePartitioning::getField)
                        .allMatch(property -> Optional.ofNullable(one.getTimePartitioning())
                                .map(property)
                                .equals(Optional.ofNullable(other.getTimePartitioning())
                                        .map(property)));
    }

    private static boolean hasSameClusters(Table one, Table other) {
        return Objects.equals(one.getClustering(), other.getClustering());
    }

    private static Table define(Layout.@Nullable Partitioning partitioning, List<String> clustering) {
        var table = new Table().setClustering(clustering.isEmpty() ? null : new Clustering().setFields(clustering));
        return switch (partitioning) {
            case null -> table;
            case Layout.ByTime time ->
                table.setTimePartitioning(new TimePartitioning()
                        .setType(time.unit().name())
                        .setField(time.field())
                        .setExpirationMs(
                                time.expiry() == null ? null : time.expiry().toMillis()));
            case Layout.ByRange range ->
                table.setRangePartitioning(new RangePartitioning()
                        .setField(range.field())
                        .setRange(new RangePartitioning.Range()
                                .setStart(range.start())
                                .setEnd(range.end())
                                .setInterval(range.interval())));
        };
    }

    /// Partitions by the time of loading, in the unit that the decorator has.
    private static Layout.Partitioning impliedBy(TableName name) {
        Layout.Unit unit = unitOf(name)
                .orElseThrow(() -> new JobException("cannot load " + name
                        + ": there is no such table, and the decorator is no date to partition a new one by"));
        return new Layout.ByTime(unit, null, null);
    }

    private static Optional<Layout.Unit> unitOf(TableName partition) {
        return switch (partition.table().length() - partition.whole().table().length() - "$".length()) {
            case 4 -> Optional.of(Layout.Unit.YEAR);
            case 6 -> Optional.of(Layout.Unit.MONTH);
            case 8 -> Optional.of(Layout.Unit.DAY);
            case 10 -> Optional.of(Layout.Unit.HOUR);
            default -> Optional.empty();
        };
    }
}
