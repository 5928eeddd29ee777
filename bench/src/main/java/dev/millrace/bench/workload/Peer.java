package dev.millrace.bench.workload;

/// The tools that millrace is measured against.
public enum Peer {
    CLICKHOUSE("ClickHouse"),
    DUCKDB("DuckDB"),
    POLARS("Polars");

    private final String title;

    Peer(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
