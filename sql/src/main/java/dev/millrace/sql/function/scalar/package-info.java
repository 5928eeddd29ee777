/// The scalar functions other than operators.
@NullMarked
package dev.millrace.sql.function.scalar;

import org.jspecify.annotations.NullMarked;
