/// Writes delimited text.
@NullMarked
package dev.millrace.formats.csv.write;

import org.jspecify.annotations.NullMarked;
