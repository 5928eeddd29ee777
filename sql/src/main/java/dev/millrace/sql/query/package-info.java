/// Checks a query by ClickHouse's rules, and translates it into DuckDB's SQL with ClickHouse's meaning.
@NullMarked
package dev.millrace.sql.query;

import org.jspecify.annotations.NullMarked;
