/// Reading a table as one stream of Native blocks.
@NullMarked
package dev.millrace.clickhouse.read;

import org.jspecify.annotations.NullMarked;
