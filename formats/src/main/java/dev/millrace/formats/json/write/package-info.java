/// Writes one JSON object per line.
@NullMarked
package dev.millrace.formats.json.write;

import org.jspecify.annotations.NullMarked;
