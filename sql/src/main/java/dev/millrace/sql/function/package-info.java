/// What functions are written with: typed pieces of DuckDB's SQL, conversions, and routines in Java.
@NullMarked
package dev.millrace.sql.function;

import org.jspecify.annotations.NullMarked;
