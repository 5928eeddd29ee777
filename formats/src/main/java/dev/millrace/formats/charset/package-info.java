/// Files in charsets other than UTF-8.
@NullMarked
package dev.millrace.formats.charset;

import org.jspecify.annotations.NullMarked;
