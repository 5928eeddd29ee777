/// BigQuery's schemas, partitioning and clustering, and the changes that they allow.
@NullMarked
package dev.millrace.testkit.google.schema;

import org.jspecify.annotations.NullMarked;
