/// SQL on one row at a time, as a step of any job.
@NullMarked
package dev.millrace.sql.filter;

import org.jspecify.annotations.NullMarked;
