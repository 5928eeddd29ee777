/// A job and its plan as plain serialisable data, and the contracts of sources, transforms and sinks.
@NullMarked
package dev.millrace.core.job;

import org.jspecify.annotations.NullMarked;
