package dev.millrace.sql.function;

/// Names the code addresses of `system.trace_log`. Several threads may ask at once.
public interface Symbols {
    /// Knows no address.
    Symbols NONE = (_, _) -> "";

    /// Returns an empty string for an unknown address.
    ///
    /// @param line whether its file and line are wanted, or else its method
    String describe(long address, boolean line);
}
