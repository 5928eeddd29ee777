/// What was measured, how it stands against the targets, and the table that says so.
@NullMarked
package dev.millrace.bench.result;

import org.jspecify.annotations.NullMarked;
