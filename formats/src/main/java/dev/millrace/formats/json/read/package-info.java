/// Reads JSON objects as rows, on all workers at once.
@NullMarked
package dev.millrace.formats.json.read;

import org.jspecify.annotations.NullMarked;
