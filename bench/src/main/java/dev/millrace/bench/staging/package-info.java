/// Compares ways of staging rows for a BigQuery load.
@NullMarked
package dev.millrace.bench.staging;

import org.jspecify.annotations.NullMarked;
