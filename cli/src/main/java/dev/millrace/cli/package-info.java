/// The entry point of the `millrace` command.
@NullMarked
package dev.millrace.cli;

import org.jspecify.annotations.NullMarked;
