package dev.millrace.google.bigquery.load;

import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.remote.PartSender;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.google.bigquery.schema.TableName;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// The way by which shards get into a temporary table, as plain data.
sealed interface Route extends Serializable permits BucketRoute, DirectRoute {
    /// A shard that has arrived.
    ///
    /// @param skippedRows by a load job that has already run
    record Shard(String id, long skippedRows) implements Serializable {}

    /// One shard on its way. Its bytes leave while more are written.
    interface Upload extends ByteSink {
        /// Whether it should take no further batch.
        boolean isFull();

        CompletableFuture<Shard> finish();

        /// Frees what an upload holds that was not finished. Its sender has halted.
        void abandon();
    }

    /// A temporary table that holds the rows of all the shards.
    ///
    /// @param skippedRows by the jobs that gathered them
    record Gathered(TableName table, long skippedRows) {}

    /// Fails unless shards can take this way.
    void prepare(JobContext context);

    Upload open(String id, PartSender sender, JobContext context);

    /// @param empty a temporary table to fill, unless a shard's own will do
    Gathered gather(List<String> ids, TableName empty, JobContext context);

    /// Removes what exists of the shards.
    void remove(List<String> ids, JobContext context);
}
