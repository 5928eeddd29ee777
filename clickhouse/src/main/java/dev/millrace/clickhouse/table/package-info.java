/// What a server says of itself and of its tables.
@NullMarked
package dev.millrace.clickhouse.table;

import org.jspecify.annotations.NullMarked;
