/// Works out the table that a load fills: its columns, and its partitioning and clustering.
@NullMarked
package dev.millrace.google.bigquery.table;

import org.jspecify.annotations.NullMarked;
