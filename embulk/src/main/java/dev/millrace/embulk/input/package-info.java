/// The plugins of `in`.
@NullMarked
package dev.millrace.embulk.input;

import org.jspecify.annotations.NullMarked;
