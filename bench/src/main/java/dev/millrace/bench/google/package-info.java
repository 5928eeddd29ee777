/// The Google stand-in as a process, and plain HTTP calls to it that share no code with millrace.
@NullMarked
package dev.millrace.bench.google;

import org.jspecify.annotations.NullMarked;
