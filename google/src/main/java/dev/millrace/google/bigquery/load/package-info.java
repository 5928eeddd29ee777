/// Stages rows in shards, loads them into a temporary table and publishes that.
@NullMarked
package dev.millrace.google.bigquery.load;

import org.jspecify.annotations.NullMarked;
