package dev.millrace.google.bigquery.schema;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import java.io.Serializable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A table, or one partition of it.
///
/// @param project null for the project in which the jobs run
/// @param table may end in a decorator, as in `events$20240131`
public record TableName(@Nullable String project, String dataset, String table) implements Serializable {
    private static final Pattern PROJECT = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._:-]*");
    private static final Pattern DATASET = Pattern.compile("\\w{1,1024}");
    private static final Pattern TABLE = Pattern.compile(
            "[\\p{L}\\p{M}\\p{N}\\p{Pc}\\p{Pd}\\p{Zs}]{1,1024}(\\$(-?\\d+|__NULL__|__UNPARTITIONED__))?");

    public TableName {
        if (project != null) {
            checkProject(project);
        }
        check(DATASET, dataset, "a dataset: letters, digits and _");
        check(TABLE, table, "a table: letters, digits, _, - and spaces, then perhaps a partition such as $20240131");
    }

    public static String checkProject(String project) {
        check(PROJECT, project, "a project");
        return project;
    }

    private static void check(Pattern form, String name, String what) {
        if (!form.matcher(name).matches()) {
            throw new UsageException(Messages.quote(name) + " is not the name of " + what);
        }
    }

    public TableName orInProject(String fallback) {
        return new TableName(requireNonNullElse(project, fallback), dataset, table);
    }

    public boolean isPartition() {
        return table.contains("$");
    }

    /// The table without its decorator.
    public TableName whole() {
        return isPartition() ? sibling(table.substring(0, table.indexOf('$'))) : this;
    }

    /// This table with the decorator of `other`, if that has one.
    public TableName partitionLike(TableName other) {
        return sibling(table + other.table.substring(other.whole().table.length()));
    }

    public TableName sibling(String name) {
        return new TableName(project, dataset, name);
    }

    public String describeDataset() {
        return project == null ? dataset : project + "." + dataset;
    }

    @Override
    public String toString() {
        return describeDataset() + "." + table;
    }
}
