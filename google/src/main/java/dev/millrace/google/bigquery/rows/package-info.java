/// Turns rows into the files that BigQuery loads, each value exactly or not at all.
@NullMarked
package dev.millrace.google.bigquery.rows;

import org.jspecify.annotations.NullMarked;
