/// Turns spans of text into typed columns, refusing whatever would change a value.
@NullMarked
package dev.millrace.formats.parse;

import org.jspecify.annotations.NullMarked;
