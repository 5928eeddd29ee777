/// The codecs of whole files that come from libraries: zstd, bzip2, xz, LZ4 and Snappy.
@NullMarked
package dev.millrace.formats.codec;

import org.jspecify.annotations.NullMarked;
