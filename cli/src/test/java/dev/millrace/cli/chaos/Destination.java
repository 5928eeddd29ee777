package dev.millrace.cli.chaos;

import dev.millrace.cli.chaos.Rows.Row;
import dev.millrace.testkit.relay.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/// A fresh place to load into, with a reader that shares no code with millrace.
interface Destination {
    enum Kind {
        FILE,
        S3,
        GCS,
        BIGQUERY,
        BIGQUERY_DIRECT,
        CLICKHOUSE,
        TABLE,
        HIVE,
        GCS_NUMBERED;

        /// Whether its files are published one after another.
        boolean isSplit() {
            return this == HIVE || this == GCS_NUMBERED;
        }

        Destination open(Servers servers, Launcher launcher, Path directory) throws IOException {
            return switch (this) {
                case FILE -> new LocalDestinations.File(directory);
                case HIVE -> new SplitDestinations.Hive(directory.resolve("out"));
                case GCS_NUMBERED -> new SplitDestinations.Numbered(servers.google);
                case S3 -> new RemoteDestinations.S3(servers.minio);
                case GCS -> new RemoteDestinations.Gcs(servers.google);
                case BIGQUERY, BIGQUERY_DIRECT -> new RemoteDestinations.BigQuery(servers.google, this == BIGQUERY);
                case CLICKHOUSE -> new RemoteDestinations.ClickHouse(servers);
                case TABLE -> new LocalDestinations.Table(directory, launcher);
            };
        }
    }

    /// The destination and its options, as `copy` and `cleanup` take them.
    List<String> arguments();

    /// What only `copy` takes.
    default List<String> copyOptions() {
        return List.of();
    }

    /// Makes it, with [Rows#OLD].
    void fill() throws IOException, InterruptedException;

    /// Nothing if it does not exist. Rows that have no order there come sorted.
    Optional<List<Row>> read() throws IOException;

    /// All that is in its directory, bucket or database beside it.
    List<String> leftovers() throws IOException;

    /// Whether the request is one by which a load takes effect.
    default boolean isCommit(Request request) {
        return false;
    }

    /// For a destination without requests: something that changes when a load begins to take effect.
    default String stamp() {
        return "";
    }

    /// Frees its space on a shared server.
    default void drop() {}
}
