/// Reads delimited text on all cores.
@NullMarked
package dev.millrace.formats.csv.read;

import org.jspecify.annotations.NullMarked;
