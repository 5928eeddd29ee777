/// Tables and records for people to read in a terminal.
@NullMarked
package dev.millrace.formats.pretty;

import org.jspecify.annotations.NullMarked;
