package dev.millrace.core.error;

/// The command line, config or schema is wrong, whatever the data holds.
public final class UsageException extends MillraceException {
    public UsageException(String message) {
        super(message, null);
    }

    public UsageException(String message, Throwable cause) {
        super(message, cause);
    }
}
