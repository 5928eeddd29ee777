package dev.millrace.bench.input;

import java.util.Locale;

/// How an input is stored. The generators write CSV, and ClickHouse makes the others from that.
public enum Format {
    CSV("CSV"),
    NDJSON("JSONEachRow"),
    /// With Snappy.
    PARQUET("Parquet");

    private final String clickHouseName;

    Format(String clickHouseName) {
        this.clickHouseName = clickHouseName;
    }

    public String clickHouseName() {
        return clickHouseName;
    }

    /// Also the file's extension.
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
