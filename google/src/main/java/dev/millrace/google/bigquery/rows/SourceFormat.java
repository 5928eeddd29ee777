package dev.millrace.google.bigquery.rows;

/// The formats in which rows are staged, under their names in a load job.
public enum SourceFormat {
    AVRO,
    NEWLINE_DELIMITED_JSON,
    CSV
}
