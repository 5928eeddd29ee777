/// ClickHouse's SQL over files, object stores and local tables.
@NullMarked
package dev.millrace.sql;

import org.jspecify.annotations.NullMarked;
