package dev.millrace.sql.syntax;

import dev.millrace.core.error.UsageException;

/// A place in the text of the statements, counted from 1.
public record Position(int line, int column) {
    /// For parts of a tree that no user wrote.
    public static final Position NONE = new Position(0, 0);

    /// A fault of the statement at this place.
    public UsageException error(String problem) {
        return new UsageException(equals(NONE) ? problem : "line " + line + ", column " + column + ": " + problem);
    }
}
