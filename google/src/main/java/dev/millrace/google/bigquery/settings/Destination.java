package dev.millrace.google.bigquery.settings;

import dev.millrace.google.bigquery.schema.TableName;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// The table to load, and what becomes of its present rows.
///
/// @param location where the dataset must be, or is made; null for wherever it is
/// @param createDataset whether missing datasets are made
/// @param createTable whether a missing table is made
/// @param backup where the table's rows are copied before they are replaced
public record Destination(
        TableName table,
        Mode mode,
        @Nullable String location,
        boolean createDataset,
        boolean createTable,
        @Nullable TableName backup)
        implements Serializable {
    /// What to do about a table that exists.
    public enum Mode {
        /// Refuse it.
        CREATE,
        APPEND,
        /// Replace its rows and columns, and keep its partitioning and clustering.
        REPLACE,
        /// As `REPLACE`, but with the partitioning and clustering of a new table.
        RECREATE
    }

    public static Destination of(TableName table, Mode mode) {
        return new Destination(table, mode, null, false, true, null);
    }

    public boolean replacesRows() {
        return mode == Mode.REPLACE || mode == Mode.RECREATE;
    }

    /// Whether a table that exists keeps some of its rows, and so its columns.
    public boolean keepsTable() {
        return !replacesRows() || table.isPartition();
    }

    public Destination orInProject(String project) {
        return new Destination(
                table.orInProject(project),
                mode,
                location,
                createDataset,
                createTable,
                backup == null ? null : backup.orInProject(project));
    }
}
