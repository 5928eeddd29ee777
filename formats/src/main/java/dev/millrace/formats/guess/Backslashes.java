package dev.millrace.formats.guess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.EnumSet;
import java.util.Set;

/// What the backslashes of tab-separated text look like.
final class Backslashes {
    private static final String SEQUENCE_LETTERS = "tnrbf0avxNZ\\'\"\n\r\t";
    private static final int CHARACTERS_SHOWN = 20;

    /// What they mean.
    enum Meaning {
        /// There is none.
        UNSEEN,
        EITHER,
        SEQUENCES,
        DATA
    }

    private enum Sign {
        /// As in `dir\new`.
        NONE,
        /// As in `first\nSecond`; the name of a directory would go on in lower case.
        LIKELY_SEQUENCE,
        /// `\N` as a field, or `\\`.
        SEQUENCE,
        /// As in `C:\new`.
        DRIVE,
        /// As in `dir\old`.
        NO_SEQUENCE
    }

    private final Set<Sign> signs = EnumSet.noneOf(Sign.class);
    private String example = "";

    void see(String text) {
        int first = 0;
        // The text may start in the middle of a pair.
        while (text.startsWith("\\", first) && !text.startsWith("\\N")) {
            first++;
        }
        for (int at = text.indexOf('\\', first); at >= 0 && at < text.length() - 1; at = text.indexOf('\\', at + 2)) {
            Sign sign = sign(text, at);
            if (signs.add(sign) && (sign == Sign.NONE || sign == Sign.DRIVE)) {
                example = around(text, at);
            }
        }
    }

    /// Some of the field that holds a position.
    private static String around(String text, int at) {
        int start = at;
        int end = at;
        while (start > Math.max(0, at - CHARACTERS_SHOWN) && text.charAt(start - 1) >= ' ') {
            start--;
        }
        while (end < Math.min(text.length(), at + CHARACTERS_SHOWN) && text.charAt(end) >= ' ') {
            end++;
        }
        return text.substring(start, end);
    }

    private static Sign sign(String text, int at) {
        char next = text.charAt(at + 1);
        char after = at + 2 < text.length() ? text.charAt(at + 2) : '\n';
        boolean startsField = at == 0 || text.charAt(at - 1) < ' ';
        if (next == '\\') {
            // "\\server" starts a path, which has twice as many when it is escaped.
            return startsField && Character.isLetterOrDigit(after) ? Sign.NONE : Sign.SEQUENCE;
        }
        if (next == 'N') {
            return startsField && after < ' ' ? Sign.SEQUENCE : Sign.NO_SEQUENCE;
        }
        if (SEQUENCE_LETTERS.indexOf(next) < 0) {
            return Sign.NO_SEQUENCE;
        }
        if (followsDrive(text, at)) {
            return Sign.DRIVE;
        }
        boolean endsName = !Character.isLetterOrDigit(after) || Character.isUpperCase(after) || next == '\'';
        return next >= ' ' && endsName ? Sign.LIKELY_SEQUENCE : Sign.NONE;
    }

    private static boolean followsDrive(String text, int at) {
        return at >= 2
                && text.charAt(at - 1) == ':'
                && Character.isLetter(text.charAt(at - 2))
                && (at == 2 || !Character.isLetterOrDigit(text.charAt(at - 3)));
    }

    Meaning meaning() {
        if (signs.contains(Sign.NO_SEQUENCE)) {
            return Meaning.DATA;
        }
        if (signs.contains(Sign.DRIVE)) {
            return signs.contains(Sign.SEQUENCE) ? Meaning.EITHER : Meaning.DATA;
        }
        if (signs.contains(Sign.SEQUENCE) || signs.contains(Sign.LIKELY_SEQUENCE)) {
            return Meaning.SEQUENCES;
        }
        return signs.isEmpty() ? Meaning.UNSEEN : Meaning.EITHER;
    }

    /// The text around one that could be either.
    String example() {
        return new String(example.getBytes(ISO_8859_1), UTF_8);
    }
}
