/// Compares what a tool answered or wrote with what the generator noted. None of it is timed.
@NullMarked
package dev.millrace.bench.check;

import org.jspecify.annotations.NullMarked;
