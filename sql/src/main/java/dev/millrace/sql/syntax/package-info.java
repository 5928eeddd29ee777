/// Reads ClickHouse's SQL into a tree.
@NullMarked
package dev.millrace.sql.syntax;

import org.jspecify.annotations.NullMarked;
