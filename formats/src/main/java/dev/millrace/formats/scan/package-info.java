/// Finds bytes in bulk, with vector instructions where they pay and with plain words elsewhere.
@NullMarked
package dev.millrace.formats.scan;

import org.jspecify.annotations.NullMarked;
