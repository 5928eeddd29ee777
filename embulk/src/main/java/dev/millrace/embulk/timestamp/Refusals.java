package dev.millrace.embulk.timestamp;

import dev.millrace.core.error.Messages;
import dev.millrace.formats.value.BadValue;

/// The ways in which a text fails to be a timestamp. Each message shows the format.
record Refusals(String spelling) {
    private static final String REMEDY = "set the column's format";

    BadValue mismatch() {
        return new BadValue("does not match" + format(), REMEDY);
    }

    BadValue trailingText() {
        return new BadValue("has text after the end of" + format(), REMEDY);
    }

    BadValue noSuchTime() {
        return new BadValue("is not a date and time of the years 0 to 9999 in" + format(), null);
    }

    BadValue tooPrecise() {
        return new BadValue("is finer than a nanosecond in" + format(), "read the column as a string");
    }

    BadValue incomplete() {
        return new BadValue("does not settle one instant in" + format(), REMEDY);
    }

    BadValue skipped(BadValue byZone) {
        return new BadValue(byZone.getMessage() + ", in" + format(), byZone.remedy());
    }

    private String format() {
        return " the format " + Messages.quote(spelling);
    }
}
