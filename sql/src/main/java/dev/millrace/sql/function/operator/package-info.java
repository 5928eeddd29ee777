/// The functions that operators and other syntax stand for.
@NullMarked
package dev.millrace.sql.function.operator;

import org.jspecify.annotations.NullMarked;
