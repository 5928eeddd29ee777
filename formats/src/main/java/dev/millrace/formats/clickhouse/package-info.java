/// ClickHouse's binary formats, Native and RowBinary.
@NullMarked
package dev.millrace.formats.clickhouse;

import org.jspecify.annotations.NullMarked;
