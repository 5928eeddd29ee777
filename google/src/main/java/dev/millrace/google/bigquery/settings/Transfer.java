package dev.millrace.google.bigquery.settings;

import dev.millrace.core.error.UsageException;
import dev.millrace.google.bigquery.rows.SourceFormat;
import dev.millrace.google.storage.GcsBucket;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// How rows travel to BigQuery.
///
/// @param via null to upload straight to BigQuery
/// @param format null for the fastest that can carry the columns
/// @param compression null for the usual one of a format that was left open, and none for one that was named
public record Transfer(
        @Nullable Via via,
        @Nullable SourceFormat format,
        @Nullable Compression compression,
        Sizes sizes) implements Serializable {
    /// Where shards wait for their load job.
    ///
    /// @param prefix the start of their keys
    /// @param createBucket whether a missing bucket is made
    public record Via(GcsBucket bucket, String prefix, boolean createBucket) implements Serializable {
        public Via {
            if (prefix.contains("*") || ("/" + prefix).contains("//")) {
                throw new UsageException("BigQuery cannot load from " + bucket.describe(prefix)
                        + ": the path must have neither * nor //");
            }
        }
    }

    /// What a user may ask for.
    public enum Compression {
        NONE,
        GZIP
    }

    /// @param chunkBytes what one request carries, and so the size at which a shard in a bucket is ended
    /// @param directBytes the size at which a direct upload is ended, if BigQuery can split it
    /// @param serialBytes the same if BigQuery has to read it from start to end
    /// @param shardsPerLoad the most URIs of a load job
    /// @param tablesPerCopy the most sources of a copy job
    public record Sizes(int chunkBytes, long directBytes, long serialBytes, int shardsPerLoad, int tablesPerCopy)
            implements Serializable {
        public static final Sizes DEFAULT = new Sizes(16 << 20, 256 << 20, 64 << 20, 10_000, 1_200);
    }
}
