package dev.millrace.cli.report;

import dev.millrace.core.error.Messages;
import dev.millrace.core.runtime.Log;
import java.io.PrintWriter;
import java.time.Instant;

/// Standard error. On a terminal, one status line stays below whatever else is printed. Safe for many threads.
public final class Terminal {
    private static final String ERASE_LINE = "\r\u001B[K";

    private final PrintWriter err;
    private final boolean interactive;
    private String status = "";

    public Terminal(PrintWriter err, boolean interactive) {
        this.err = err;
        this.interactive = interactive;
    }

    boolean isInteractive() {
        return interactive;
    }

    /// Prints one line. Names from the input may be in it, so control characters are spelled out.
    public synchronized void println(String line) {
        err.print((status.isEmpty() ? "" : ERASE_LINE) + Messages.printable(line) + System.lineSeparator() + status);
        err.flush();
    }

    /// Replaces the status line; an empty one removes it.
    synchronized void status(String line) {
        if (!line.equals(status)) {
            status = line;
            err.print(ERASE_LINE + line);
            err.flush();
        }
    }

    public void error(String message) {
        println("millrace: " + message);
    }

    public synchronized void bug(Throwable failure) {
        error("internal error; please report it with this trace");
        failure.printStackTrace(err);
        err.flush();
    }

    /// A log of the messages that are at least as severe as `threshold`. Each names the thread that wrote it.
    public Log log(Log.Level threshold) {
        return new Log() {
            @Override
            public boolean isEnabled(Level level) {
                return level.compareTo(threshold) <= 0;
            }

            @Override
            public void log(Level level, String message) {
                if (isEnabled(level)) {
                    Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
                    println(now + " [" + level + "] (" + Thread.currentThread().getName() + ") " + message);
                }
            }
        };
    }
}
