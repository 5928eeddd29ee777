package dev.millrace.core.runtime;

/// Where a job's messages go. Safe for many threads. Never give it a secret.
public interface Log {
    Log NONE = new Log() {
        @Override
        public boolean isEnabled(Level level) {
            return false;
        }

        @Override
        public void log(Level level, String message) {}
    };

    /// From the most to the least severe.
    enum Level {
        ERROR,
        WARN,
        INFO,
        DEBUG,
        TRACE
    }

    boolean isEnabled(Level level);

    /// Writes the message if its level is enabled.
    void log(Level level, String message);
}
