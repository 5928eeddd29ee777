/// The interactive shell of `millrace sql`.
@NullMarked
package dev.millrace.cli.shell;

import org.jspecify.annotations.NullMarked;
