/// The plugins of `out`.
@NullMarked
package dev.millrace.embulk.output;

import org.jspecify.annotations.NullMarked;
