/// Embulk's `bigquery` output.
@NullMarked
package dev.millrace.embulk.bigquery;

import org.jspecify.annotations.NullMarked;
