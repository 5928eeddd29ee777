package dev.millrace.formats.infer;

import dev.millrace.core.batch.InstantColumn;
import dev.millrace.formats.parse.Notation;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.value.BadValue;

/// Tells dates and times by trying the parsers that would read them.
final class Moments {
    private static final int SHORTEST = "1/1/2000".length();
    private static final int LONGEST = 64;
    private static final int YEAR_DIGITS = 4;
    private static final int MONTHS = 12;

    private final InstantColumn instant = new InstantColumn();
    private final ValueParser dayFirst = parser(Notation.DateOrder.DAY_FIRST);
    private final ValueParser monthFirst = parser(Notation.DateOrder.MONTH_FIRST);

    Moments() {
        instant.reset(1);
    }

    private ValueParser parser(Notation.DateOrder order) {
        return ValueParser.of(ColumnEvidence.FINEST, new Notation(Notation.Numbers.PLAIN, order, false), true, instant);
    }

    /// Notes the range, the precision and the order of day and month in `evidence`.
    Kind kind(byte[] data, int start, int end, ColumnEvidence evidence) {
        if (end - start < SHORTEST || end - start > LONGEST) {
            return Kind.TEXT;
        }
        int lead = digitsEnd(data, start, end);
        int next = digitsEnd(data, lead + 1, end);
        boolean yearLast = lead > start && lead - start <= 2 && next > lead + 1;
        // "2024.1.5" is more often a version.
        boolean version = lead - start == YEAR_DIGITS
                && data[lead] == '.'
                && digitsEnd(data, next + 1, end) - start < "2024.01.05".length();
        boolean pastDecember = yearLast && number(data, lead + 1, next) > MONTHS;
        try {
            (pastDecember ? monthFirst : dayFirst).parse(data, start, end, 0);
        } catch (BadValue _) {
            return Kind.TEXT;
        }
        if (version) {
            return Kind.TEXT;
        }
        if (yearLast) {
            evidence.add(
                    pastDecember
                            ? Kind.MONTH_FIRST
                            : number(data, start, lead) > MONTHS ? Kind.DAY_FIRST : Kind.DAY_OR_MONTH_FIRST);
        }
        if (evidence.example.isEmpty()) {
            evidence.example = ColumnEvidence.text(data, start, end);
        }
        evidence.earliest = Math.min(evidence.earliest, instant.seconds()[0]);
        evidence.latest = Math.max(evidence.latest, instant.seconds()[0]);
        return timeKind(data, start + SHORTEST, end, evidence);
    }

    private static Kind timeKind(byte[] data, int from, int end, ColumnEvidence evidence) {
        Kind kind = Kind.DATE;
        for (int at = from; at < end; at++) {
            if (data[at] == ':') {
                kind = Kind.DATE_TIME;
            } else if (data[at] == '.' && kind == Kind.DATE_TIME) {
                evidence.fineDigits = Math.max(evidence.fineDigits, digitsEnd(data, at + 1, end) - at - 1);
                return Kind.FINE_DATE_TIME;
            }
        }
        return kind;
    }

    private static int digitsEnd(byte[] data, int from, int end) {
        int at = from;
        while (at < end && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        return at;
    }

    /// The value of one or two digits.
    private static int number(byte[] data, int start, int end) {
        return (end - start > 1 ? 10 * (data[start] - '0') : 0) + data[end - 1] - '0';
    }
}
