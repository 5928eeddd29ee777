/// Jobs that are measured against another way of doing the same, and not against the peers.
@NullMarked
package dev.millrace.bench.comparison;

import org.jspecify.annotations.NullMarked;
