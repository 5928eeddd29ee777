package dev.millrace.embulk.timestamp;

import dev.millrace.formats.value.TimestampFormat;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/// A pattern that is read and printed straight from and to bytes.
///
/// @param spelling the pattern as the user gave it
record TokenFormat(String spelling, List<Token> tokens, ZoneId zone, LocalDate date) implements TimestampFormat {
    @Override
    public Parser newParser() {
        return IsoShortcut.before(new TokenParser(this), this);
    }

    @Override
    public Printer newPrinter() {
        return new TokenPrinter(tokens, zone);
    }
}
