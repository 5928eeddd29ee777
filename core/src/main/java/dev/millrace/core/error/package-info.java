/// The failures that users see. Each message is complete, and is shown without a stack trace.
@NullMarked
package dev.millrace.core.error;

import org.jspecify.annotations.NullMarked;
