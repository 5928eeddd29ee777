/// The command line of `scripts/bench`.
@NullMarked
package dev.millrace.bench;

import org.jspecify.annotations.NullMarked;
