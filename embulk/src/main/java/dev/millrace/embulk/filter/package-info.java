/// The plugins of `filters`.
@NullMarked
package dev.millrace.embulk.filter;

import org.jspecify.annotations.NullMarked;
