package dev.millrace.bench.staging;

/// How rows get into the bucket, in the order of the table.
enum Way {
    /// Converted to a local file, which is uploaded afterwards. millrace has no such route.
    ONE_GZIP_FILE("one gzip NDJSON file"),
    PLAIN_SHARDS("plain NDJSON shards"),
    GZIP_SHARDS("gzip NDJSON shards"),
    DEFAULT("default (Avro)");

    private final String title;

    Way(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }
}
