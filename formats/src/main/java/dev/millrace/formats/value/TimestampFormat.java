package dev.millrace.formats.value;

import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.bytes.ByteOutput;
import java.io.Serializable;

/// A spelling of instants with its time zone, as plain data. It takes the place of a DateTime column's own spelling.
public interface TimestampFormat extends Serializable {
    /// Makes a parser for one thread.
    Parser newParser();

    /// Makes a printer for one thread.
    Printer newPrinter();

    /// Reads instants.
    interface Parser {
        /// Stores the instant that the whole of the span spells in `out`, or throws [BadValue]. `data` runs at least
        /// `Words.PADDING` bytes past the span.
        void parse(byte[] data, int start, int end, InstantColumn out, int row);
    }

    /// Writes instants.
    interface Printer {
        /// Appends the instant as UTF-8.
        void print(long seconds, int nanos, ByteOutput out);
    }
}
