/// The stores of this machine: its files, and standard input and output.
@NullMarked
package dev.millrace.core.local;

import org.jspecify.annotations.NullMarked;
