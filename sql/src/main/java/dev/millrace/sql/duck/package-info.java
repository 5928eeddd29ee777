/// Embedded DuckDB, through its C API: our scans and functions go in, and batches come out.
@NullMarked
package dev.millrace.sql.duck;

import org.jspecify.annotations.NullMarked;
