package dev.millrace.core.error;

import org.jspecify.annotations.Nullable;

/// A failure whose message tells the user what is wrong. Any other exception is a bug.
public abstract sealed class MillraceException extends RuntimeException permits UsageException, JobException {
    /// Records no stack trace.
    MillraceException(String message) {
        super(message, null, true, false);
    }

    MillraceException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
