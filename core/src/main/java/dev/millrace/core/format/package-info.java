/// The contracts of file formats and codecs, and their registry.
@NullMarked
package dev.millrace.core.format;

import org.jspecify.annotations.NullMarked;
