/// The benchmark's input files, and the answers that reading them must give.
@NullMarked
package dev.millrace.bench.input;

import org.jspecify.annotations.NullMarked;
