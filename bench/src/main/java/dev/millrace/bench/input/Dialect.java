package dev.millrace.bench.input;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;

/// The two ways in which inputs are written. In both, a quote is doubled and NULL is an empty, unquoted field.
public enum Dialect {
    /// No header, LF; everything but numbers is quoted.
    PLAIN,
    /// A header, CRLF, everything quoted, and one ordinary gzip stream around it.
    EMBULK_GZIP;

    public boolean hasHeader() {
        return this == EMBULK_GZIP;
    }

    boolean quotesNumbers() {
        return this == EMBULK_GZIP;
    }

    String newline() {
        return this == EMBULK_GZIP ? "\r\n" : "\n";
    }

    String extension() {
        return this == EMBULK_GZIP ? ".csv.gz" : ".csv";
    }

    OutputStream compress(OutputStream file) throws IOException {
        return this == EMBULK_GZIP ? new GZIPOutputStream(file, 1 << 16) : file;
    }
}
