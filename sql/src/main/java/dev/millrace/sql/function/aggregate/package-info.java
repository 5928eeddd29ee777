/// Aggregate and window functions.
@NullMarked
package dev.millrace.sql.function.aggregate;

import org.jspecify.annotations.NullMarked;
