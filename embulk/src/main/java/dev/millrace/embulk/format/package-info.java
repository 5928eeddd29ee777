/// The parsers, formatters, decoders and encoders that all file inputs and outputs share.
@NullMarked
package dev.millrace.embulk.format;

import org.jspecify.annotations.NullMarked;
