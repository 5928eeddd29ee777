package dev.millrace.sql.syntax;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.UsageException;
import java.util.function.Supplier;

/// A place in the text of the statements, counted from 1.
public record Position(int line, int column) {
    /// For parts of a tree that no user wrote.
    public static final Position NONE = new Position(0, 0);

    /// Adds this place to a `UsageException` of the work.
    public <T> T blame(Supplier<T> work) {
        try {
            return work.get();
        } catch (UsageException e) {
            throw error(requireNonNull(e.getMessage()));
        }
    }

    /// A fault of the statement at this place.
    public UsageException error(String problem) {
        return new UsageException(equals(NONE) ? problem : "line " + line + ", column " + column + ": " + problem);
    }
}
