/// Brings objects to the workers as chunks: read in place, fetched ahead in ranges, or decoded ahead as streams.
@NullMarked
package dev.millrace.core.fetch;

import org.jspecify.annotations.NullMarked;
