/// The rehearsal from which the JVM builds its start-up cache.
@NullMarked
package dev.millrace.cli.training;

import org.jspecify.annotations.NullMarked;
