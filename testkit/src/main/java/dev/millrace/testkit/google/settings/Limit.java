package dev.millrace.testkit.google.settings;

/// A limit of Google's, with its published value.
public enum Limit {
    TOKEN_SECONDS(3600),
    UPLOAD_SESSION_SECONDS(7 * 86_400),
    /// Entries in one page of any listing.
    PAGE_SIZE(1000),
    OBJECT_BYTES(5L << 40),
    COMPOSE_SOURCES(32),
    BATCH_CALLS(100),

    SOURCE_URIS(10_000),
    FILES_PER_LOAD(10_000_000),
    BYTES_PER_LOAD(15L << 40),
    JOB_SECONDS(6 * 3600),
    GZIP_FILE_BYTES(4L << 30),
    PLAIN_FILE_BYTES(5L << 40),
    QUOTED_NEWLINE_FILE_BYTES(4L << 30),
    /// A row of CSV or NDJSON, and so any of its cells.
    TEXT_ROW_BYTES(100L << 20),
    AVRO_BLOCK_BYTES(16L << 20),
    /// The size of the pieces that plain text is split into. Google publishes none, so this one is a model.
    SPLIT_BYTES(64L << 20),

    LOADS_PER_TABLE_PER_DAY(1500),
    LOADS_PER_PROJECT_PER_DAY(100_000),
    COPIES_PER_PROJECT_PER_DAY(100_000),
    TABLE_MODIFICATIONS_PER_DAY(1500),
    INGESTION_PARTITION_MODIFICATIONS_PER_DAY(11_000),
    COLUMN_PARTITION_MODIFICATIONS_PER_DAY(30_000),
    TABLE_OPERATIONS_PER_10_SECONDS(5),
    PARTITIONED_TABLE_OPERATIONS_PER_10_SECONDS(50),
    PARTITIONS_PER_JOB(4000),
    PARTITIONS_PER_TABLE(10_000),
    COPY_SOURCES(1200),

    COLUMNS(10_000),
    RECORD_DEPTH(15),
    COLUMN_DESCRIPTION_CHARACTERS(1024),
    TABLE_DESCRIPTION_CHARACTERS(16_384),

    /// Calls of one BigQuery method.
    REQUESTS_PER_SECOND(100),
    CONCURRENT_REQUESTS(300),
    PENDING_JOBS(50_000);

    private final long published;

    Limit(long published) {
        this.published = published;
    }

    long published() {
        return published;
    }
}
