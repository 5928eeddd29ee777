/// The files that hold objects, uploads and rows.
@NullMarked
package dev.millrace.testkit.google.disk;

import org.jspecify.annotations.NullMarked;
