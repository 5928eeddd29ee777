/// The types of ClickHouse's SQL.
@NullMarked
package dev.millrace.sql.type;

import org.jspecify.annotations.NullMarked;
