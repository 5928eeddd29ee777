/// Byte arrays: word-wide access and a reusable output buffer.
@NullMarked
package dev.millrace.core.bytes;

import org.jspecify.annotations.NullMarked;
