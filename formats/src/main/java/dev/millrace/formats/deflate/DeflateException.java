package dev.millrace.formats.deflate;

import java.io.IOException;

/// Bits that are not deflate data.
public final class DeflateException extends IOException {
    private static final long serialVersionUID = 1;

    private final String problem;

    DeflateException(String problem) {
        super(problem);
        this.problem = problem;
    }

    /// A search for a block meets many of these, and where one was thrown says no more than its problem.
    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }

    /// A clause about the stream, such as "it uses a reserved symbol".
    public String problem() {
        return problem;
    }
}
