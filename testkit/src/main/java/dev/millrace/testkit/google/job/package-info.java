/// BigQuery's load and copy jobs.
@NullMarked
package dev.millrace.testkit.google.job;

import org.jspecify.annotations.NullMarked;
