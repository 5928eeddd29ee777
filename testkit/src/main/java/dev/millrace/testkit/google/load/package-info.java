/// Readers that turn staged files into rows, and refuse whatever BigQuery is not known to take.
@NullMarked
package dev.millrace.testkit.google.load;

import org.jspecify.annotations.NullMarked;
