/// ClickHouse's format names and format settings, mapped onto the readers and writers.
@NullMarked
package dev.millrace.sql.format;

import org.jspecify.annotations.NullMarked;
