package dev.millrace.formats.deflate;

import java.io.EOFException;

/// A [BitInput] has run out, as opposed to the stream beneath it having failed.
public final class TruncatedException extends EOFException {
    private static final long serialVersionUID = 1;

    TruncatedException() {
        super("the data is truncated");
    }
}
