/// BigQuery's columns and names as plain data, with no client library.
@NullMarked
package dev.millrace.google.bigquery.schema;

import org.jspecify.annotations.NullMarked;
