/// Writes Avro container files straight from batches.
@NullMarked
package dev.millrace.formats.avro.write;

import org.jspecify.annotations.NullMarked;
