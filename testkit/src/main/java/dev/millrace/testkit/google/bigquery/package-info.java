/// BigQuery's datasets and tables.
@NullMarked
package dev.millrace.testkit.google.bigquery;

import org.jspecify.annotations.NullMarked;
