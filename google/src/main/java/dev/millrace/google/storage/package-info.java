/// Google Cloud Storage, as a store and as the place where BigQuery's shards wait.
@NullMarked
package dev.millrace.google.storage;

import org.jspecify.annotations.NullMarked;
