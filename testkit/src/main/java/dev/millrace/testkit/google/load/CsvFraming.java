package dev.millrace.testkit.google.load;

import java.io.IOException;
import java.io.Reader;

/// Passes CSV on, and fails at what the parser would let through although BigQuery may change it: a byte order mark,
/// a blank at the edge of an unquoted cell, a quote within one, and anything after a closing quote.
final class CsvFraming extends Reader {
    private enum Place {
        FILE_START,
        CELL_START,
        UNQUOTED,
        AFTER_BLANK,
        QUOTED,
        AFTER_QUOTE
    }

    private final Reader in;
    private final char delimiter;
    private final int quote;
    private Place place = Place.FILE_START;

    CsvFraming(Reader in, LoadOptions.Csv options) {
        this.in = in;
        this.delimiter = options.delimiter();
        this.quote = options.quote().isEmpty() ? -1 : options.quote().charAt(0);
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        int count = in.read(into, offset, length);
        for (int i = 0; i < count; i++) {
            place = after(into[offset + i]);
        }
        if (count < 0) {
            place = after('\n');
        }
        return count;
    }

    private Place after(char c) throws IOException {
        if (place == Place.QUOTED) {
            return c == quote ? Place.AFTER_QUOTE : Place.QUOTED;
        }
        if (c == delimiter || c == '\n' || c == '\r') {
            require(place != Place.AFTER_BLANK, "An unquoted cell ends with a blank");
            return Place.CELL_START;
        }
        boolean inside = place == Place.UNQUOTED || place == Place.AFTER_BLANK;
        if (c == quote) {
            require(!inside, "An unquoted cell holds a quote");
            return Place.QUOTED;
        }
        require(place != Place.AFTER_QUOTE, "Data between close quote character and field separator");
        require(place != Place.FILE_START || c != '\uFEFF', "The file starts with a byte order mark");
        if (c == ' ' || c == '\t') {
            require(inside, "An unquoted cell starts with a blank");
            return Place.AFTER_BLANK;
        }
        return Place.UNQUOTED;
    }

    private static void require(boolean condition, String problem) throws IOException {
        if (!condition) {
            throw new IOException(problem);
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
