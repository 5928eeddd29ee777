package dev.millrace.bench.host;

/// A tool failed or gave a wrong answer. The benchmark reports it and goes on with the others.
public final class RunFailure extends Exception {
    public RunFailure(String message) {
        super(message);
    }

    public RunFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
