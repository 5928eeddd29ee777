/// The deflate format of RFC 1951: a streaming inflater, and a compressor whose outputs can be joined.
@NullMarked
package dev.millrace.formats.deflate;

import org.jspecify.annotations.NullMarked;
