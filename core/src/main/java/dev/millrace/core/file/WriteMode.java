package dev.millrace.core.file;

/// What to do about a destination that exists.
public enum WriteMode {
    /// Refuse it.
    CREATE,
    /// Keep its rows and add to them.
    APPEND,
    /// Put the new rows in its place.
    REPLACE
}
