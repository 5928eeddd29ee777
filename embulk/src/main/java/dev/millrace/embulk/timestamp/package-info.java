/// Embulk's timestamp patterns, compiled once and then read from and printed to bytes.
@NullMarked
package dev.millrace.embulk.timestamp;

import org.jspecify.annotations.NullMarked;
