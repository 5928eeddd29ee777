/// Runs statements.
@NullMarked
package dev.millrace.sql.run;

import org.jspecify.annotations.NullMarked;
