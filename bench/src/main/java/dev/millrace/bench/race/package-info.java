/// Runs the tools on a workload, in turns.
@NullMarked
package dev.millrace.bench.race;

import org.jspecify.annotations.NullMarked;
