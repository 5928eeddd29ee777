/// Data types and schemas.
@NullMarked
package dev.millrace.core.type;

import org.jspecify.annotations.NullMarked;
