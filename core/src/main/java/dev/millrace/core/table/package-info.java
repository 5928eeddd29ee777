/// Files as a table: the columns that their names and versions add, and pruning by those.
@NullMarked
package dev.millrace.core.table;

import org.jspecify.annotations.NullMarked;
