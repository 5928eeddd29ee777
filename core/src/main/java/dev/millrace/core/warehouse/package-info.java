/// Destinations that hold tables rather than files.
@NullMarked
package dev.millrace.core.warehouse;

import org.jspecify.annotations.NullMarked;
