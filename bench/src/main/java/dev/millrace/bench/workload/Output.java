package dev.millrace.bench.workload;

/// The kinds of file that a workload can write.
public enum Output {
    /// With a header.
    CSV(".csv", "CSVWithNames"),
    /// The same with quotes around all but numbers, as ClickHouse and `millrace sql` write it.
    QUOTED_CSV(".csv", "CSVWithNames"),
    NDJSON(".ndjson", "JSONEachRow"),
    NDJSON_GZIP(".ndjson.gz", "JSONEachRow"),
    /// With Snappy.
    PARQUET(".parquet", "Parquet");

    private final String extension;
    private final String clickHouseFormat;

    Output(String extension, String clickHouseFormat) {
        this.extension = extension;
        this.clickHouseFormat = clickHouseFormat;
    }

    public String extension() {
        return extension;
    }

    public String clickHouseFormat() {
        return clickHouseFormat;
    }
}
