/// What the readers and writers of text values share.
@NullMarked
package dev.millrace.formats.value;

import org.jspecify.annotations.NullMarked;
