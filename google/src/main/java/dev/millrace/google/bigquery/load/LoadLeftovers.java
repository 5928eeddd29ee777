package dev.millrace.google.bigquery.load;

import dev.millrace.core.job.Leftovers;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Journal;
import dev.millrace.google.bigquery.api.Tables;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.Transfer;
import dev.millrace.google.client.GoogleAccess;
import dev.millrace.google.client.GoogleClient;
import dev.millrace.google.storage.Bucket;
import dev.millrace.google.storage.GcsBucket;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The temporary tables and staged shards of loads into a dataset.
///
/// @param project that of the jobs, for a target that names none
public record LoadLeftovers(GoogleAccess access, @Nullable String project, TableName target, Transfer.@Nullable Via via)
        implements Leftovers {
    private static final String TABLE = "temporary table";
    private static final String SHARD = "staged shard";

    /// Captures the ID that all the shards of one writer share.
    private static final Pattern SHARD_NAME = Pattern.compile("millrace_(\\p{XDigit}{32})(_\\d+)?\\.[\\w.]+");

    private record Shard(String bucket, String key) {}

    static void noteTable(TableName table, Journal journal) {
        journal.note(TABLE, table);
    }

    static void noteShard(GcsBucket bucket, String key, Journal journal) {
        journal.note(SHARD, new Shard(bucket.name(), key));
    }

    @Override
    public String place(JobContext context) {
        return "BigQuery's dataset " + target.describeDataset();
    }

    @Override
    public void discardNoted(JobContext context) {
        context.journal().all(SHARD, Shard.class).stream()
                .collect(Collectors.groupingBy(Shard::bucket, Collectors.mapping(Shard::key, Collectors.toList())))
                .forEach((bucket, keys) -> new Bucket(
                                GcsBucket.named(
                                        bucket,
                                        via == null ? access : via.bucket().access()),
                                context)
                        .delete(keys));
        Cleanup.each(context.journal().all(TABLE, TableName.class), new Tables(context.get(access))::cleanUp);
    }

    @Override
    public int sweep(Instant before, JobContext context) {
        GoogleClient client = context.get(access);
        var tables = new Tables(client);
        TableName sibling = Optional.ofNullable(project)
                .or(client::project)
                .map(target::orInProject)
                .orElse(target);
        List<TableName> dead = tables.madeBefore(before, sibling).stream()
                .filter(table -> table.table().startsWith(Site.TEMPORARY_PREFIX))
                .toList();
        Cleanup.each(dead, tables::cleanUp);
        return dead.size() + (via == null ? 0 : sweepShards(via, before, context));
    }

    private static int sweepShards(Transfer.Via via, Instant before, JobContext context) {
        return new Bucket(via.bucket(), context)
                .sweep(
                        via.prefix() + "millrace_",
                        key -> {
                            Matcher name = SHARD_NAME.matcher(
                                    key.substring(via.prefix().length()));
                            return name.matches() ? name.group(1) : "";
                        },
                        before);
    }
}
