/// The commands: each turns its arguments into a job.
@NullMarked
package dev.millrace.cli.command;

import org.jspecify.annotations.NullMarked;
