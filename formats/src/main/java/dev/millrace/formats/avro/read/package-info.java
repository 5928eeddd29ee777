/// Reads Avro container files straight into batches, block by block on all workers.
@NullMarked
package dev.millrace.formats.avro.read;

import org.jspecify.annotations.NullMarked;
