/// ClickHouse's HTTP interface.
@NullMarked
package dev.millrace.clickhouse.client;

import org.jspecify.annotations.NullMarked;
