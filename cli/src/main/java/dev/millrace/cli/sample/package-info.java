/// Runs the first rows of a job, for `preview` and `check`.
@NullMarked
package dev.millrace.cli.sample;

import org.jspecify.annotations.NullMarked;
