/// Turns an Embulk config into a job.
@NullMarked
package dev.millrace.embulk;

import org.jspecify.annotations.NullMarked;
