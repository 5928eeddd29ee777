/// The gzip codec.
@NullMarked
package dev.millrace.formats.gzip;

import org.jspecify.annotations.NullMarked;
