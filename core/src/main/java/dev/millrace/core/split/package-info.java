/// Writing rows as many files: by partition, by size, or as the next of a family.
@NullMarked
package dev.millrace.core.split;

import org.jspecify.annotations.NullMarked;
