/// Converts columns to other types, each value exactly or not at all.
@NullMarked
package dev.millrace.formats.cast;

import org.jspecify.annotations.NullMarked;
