/// ClickHouse tables as destinations and sources.
@NullMarked
package dev.millrace.clickhouse;

import org.jspecify.annotations.NullMarked;
