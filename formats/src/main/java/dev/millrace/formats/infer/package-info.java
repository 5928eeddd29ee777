/// Works out the columns of an input from its start.
@NullMarked
package dev.millrace.formats.infer;

import org.jspecify.annotations.NullMarked;
