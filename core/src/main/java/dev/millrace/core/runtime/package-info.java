/// What every part of a running job shares: resources, memory, cancellation, the log and the meter.
@NullMarked
package dev.millrace.core.runtime;

import org.jspecify.annotations.NullMarked;
