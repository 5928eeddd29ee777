/// Puts inputs where a workload wants them, and gives its outputs a place.
@NullMarked
package dev.millrace.bench.testbed;

import org.jspecify.annotations.NullMarked;
