/// Reading and writing S3-engine tables over the slow link, with and without parallel transfers.
@NullMarked
package dev.millrace.bench.engine;

import org.jspecify.annotations.NullMarked;
