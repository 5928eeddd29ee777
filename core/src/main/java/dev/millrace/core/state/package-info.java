/// What a job remembers from one run to the next, and the file that keeps it.
@NullMarked
package dev.millrace.core.state;

import org.jspecify.annotations.NullMarked;
