package dev.millrace.formats.deflate;

import java.io.IOException;

/// Bits that are not deflate data. The message is a clause about the stream, such as "it has an unknown block type".
public final class DeflateException extends IOException {
    private static final long serialVersionUID = 1;

    DeflateException(String problem) {
        super(problem);
    }
}
