package dev.millrace.bench.staging;

/// Estimates how long BigQuery would take over a load job. Nothing here is measured: the rates come from the two jobs
/// in the article "BigQueryへのデータロードを数倍高速化する方法". `bench/README.md` lists the assumptions.
final class LoadModel {
    private static final double ARTICLE_ROWS = 10_000_000;
    private static final double SERIAL_ROWS_PER_SECOND = ARTICLE_ROWS / (20 * 60 + 26);
    private static final double PARALLEL_ROWS_PER_SECOND = ARTICLE_ROWS / (60 + 24);

    private LoadModel() {}

    /// A job lasts as long as its largest unit takes alone, or all its rows in parallel, whichever is longer.
    static double seconds(long rows, long bytes, long largestUnitBytes) {
        double rowsInLargestUnit = (double) rows * largestUnitBytes / bytes;
        return Math.max(rowsInLargestUnit / SERIAL_ROWS_PER_SECOND, rows / PARALLEL_ROWS_PER_SECOND);
    }
}
