/// Works out what the user of `copy` has left open: the dialect, the header and the columns of text files.
@NullMarked
package dev.millrace.formats.guess;

import org.jspecify.annotations.NullMarked;
