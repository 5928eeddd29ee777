/// BigQuery as a destination.
@NullMarked
package dev.millrace.google.bigquery;

import org.jspecify.annotations.NullMarked;
