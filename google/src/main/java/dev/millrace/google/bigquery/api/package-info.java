/// The requests on BigQuery's datasets, tables and jobs.
@NullMarked
package dev.millrace.google.bigquery.api;

import org.jspecify.annotations.NullMarked;
