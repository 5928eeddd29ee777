/// Prints values and rows as text, for all text formats.
@NullMarked
package dev.millrace.formats.print;

import org.jspecify.annotations.NullMarked;
