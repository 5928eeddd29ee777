/// Rows in memory, as columns of primitive arrays.
@NullMarked
package dev.millrace.core.batch;

import org.jspecify.annotations.NullMarked;
