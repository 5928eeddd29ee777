package dev.millrace.formats.infer;

import dev.millrace.formats.parse.LocalNumber;
import java.util.Locale;
import java.util.Set;

/// Tells what the points, commas and spaces in a number may mean.
final class LocalNumerals {
    private static final int GROUP_DIGITS = 3;
    private static final Set<String> FLOAT_WORDS = Set.of("nan", "inf", "+inf", "-inf", "infinity", "-infinity");

    private final LocalNumber withPoint = new LocalNumber(false);
    private final LocalNumber withComma = new LocalNumber(true);

    /// Says more of a plain number that a Float64 holds.
    static Kind refine(byte[] data, int start, int end, ColumnEvidence evidence) {
        int first = data[start] == '-' ? start + 1 : start;
        int point = -1;
        boolean letters = false;
        for (int at = first; at < end; at++) {
            point = data[at] == '.' ? at : point;
            letters |= data[at] > '9';
            if (data[at] == '-' || data[at] == '+') {
                return Kind.FLOAT;
            }
        }
        if (point < 0) {
            return Kind.DOUBTFUL_FLOAT;
        }
        boolean group = !letters
                && end - point - 1 == GROUP_DIGITS
                && point > first
                && point - first <= GROUP_DIGITS
                && data[first] != '0';
        return group ? twoReadings(Kind.POINT_OR_THOUSANDS, data, start, end, evidence) : Kind.DECIMAL_POINT;
    }

    /// Takes a text that is no plain number.
    Kind kind(byte[] data, int start, int end, ColumnEvidence evidence) {
        if (data[end - 1] > '9') {
            boolean word =
                    FLOAT_WORDS.contains(ColumnEvidence.text(data, start, end).toLowerCase(Locale.ROOT));
            return word ? Kind.DOUBTFUL_FLOAT : Kind.TEXT;
        }
        Kind pointed = plainKind(withPoint, data, start, end, evidence);
        Kind commaed = plainKind(withComma, data, start, end, evidence);
        if (pointed != Kind.TEXT && commaed != Kind.TEXT) {
            return twoReadings(Kind.COMMA_OR_THOUSANDS, data, start, end, evidence);
        }
        Kind plain = pointed == Kind.TEXT ? commaed : pointed;
        if (plain == Kind.TEXT || data[end - 1] < '0') {
            return Kind.TEXT;
        }
        if (plain != Kind.FLOAT) {
            evidence.add(plain);
        }
        if (plain == Kind.FLOAT || plain == Kind.LONG_DECIMAL) {
            return pointed == Kind.TEXT ? Kind.DECIMAL_COMMA : Kind.GROUPED_DECIMAL;
        }
        return pointed == Kind.TEXT ? Kind.OTHER_GROUPS : Kind.COMMA_GROUPS;
    }

    private static Kind plainKind(LocalNumber number, byte[] data, int start, int end, ColumnEvidence evidence) {
        int length = number.rewrite(data, start, end);
        return length > 0 ? evidence.numeral(number.plain(), 0, length, true) : Kind.TEXT;
    }

    private static Kind twoReadings(Kind kind, byte[] data, int start, int end, ColumnEvidence evidence) {
        if (evidence.example.isEmpty()) {
            evidence.example = ColumnEvidence.text(data, start, end);
        }
        return kind;
    }
}
