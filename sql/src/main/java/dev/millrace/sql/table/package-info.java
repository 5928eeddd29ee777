/// What statements read and write: the engines and the table functions.
@NullMarked
package dev.millrace.sql.table;

import org.jspecify.annotations.NullMarked;
