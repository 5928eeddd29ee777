/// Loading a table through staging tables.
@NullMarked
package dev.millrace.clickhouse.load;

import org.jspecify.annotations.NullMarked;
