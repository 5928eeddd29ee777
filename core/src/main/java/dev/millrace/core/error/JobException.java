package dev.millrace.core.error;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/// A well-formed job could not be done: bad data, a missing object, a refusal by a store, a cancellation.
public sealed class JobException extends MillraceException
        permits BadRecordException, ExistsException, WrongGuessException {
    public JobException(String message) {
        super(message, null);
    }

    public JobException(String message, Throwable cause) {
        super(message, cause);
    }

    /// For a fault in the data, of which a job may meet millions, so it has no stack trace.
    JobException(BadRecordException.Position position, String reason) {
        super(position + ": " + reason);
    }

    /// Words an I/O failure as "cannot `action`: reason".
    public static JobException cannot(String action, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException _ -> "no such file or directory";
            case AccessDeniedException _ -> "permission denied";
            case NotDirectoryException _ -> "not a directory";
            case FileSystemException e when e.getReason() != null -> e.getReason();
            default -> requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        };
        return new JobException("cannot " + action + ": " + reason, cause);
    }

    /// Ends a wait that was interrupted, and keeps the thread's interrupt status.
    public static JobException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new JobException("cancelled", cause);
    }
}
