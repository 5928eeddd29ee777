package dev.millrace.embulk.timestamp;

import dev.millrace.embulk.timestamp.Token.LetterCase;
import dev.millrace.embulk.timestamp.Token.Padding;
import dev.millrace.embulk.timestamp.Token.Style;
import java.io.Serializable;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A pattern in one of Java's two notations of repeated letters.
///
/// @param legacy true for that of `SimpleDateFormat`, false for that of `DateTimeFormatter`
record JavaPattern(String text, boolean legacy) implements Serializable {
    private static final Pattern PIECE = Pattern.compile("([A-Za-z])\\1*|'(?:''|[^'])*+'|.", Pattern.DOTALL);
    private static final int FULL_TEXT_LETTERS = 4;
    private static final int MAX_DIGITS = 19;

    /// The same pattern as tokens, which are read and printed without allocation, unless it has a rare letter.
    Optional<List<Token>> tokens() {
        List<Token> tokens = new ArrayList<>();
        for (String piece : pieces()) {
            Token token = isLetters(piece) ? part(piece) : new Token.Literal(literal(piece));
            if (token == null || (!legacy && (piece.equals("[") || piece.equals("]")))) {
                return Optional.empty();
            }
            tokens.add(token);
        }
        return Optional.of(List.copyOf(tokens));
    }

    /// Whether the pattern has the letter outside quotes.
    boolean has(char letter) {
        return pieces().stream().anyMatch(piece -> piece.charAt(0) == letter);
    }

    /// Throws `IllegalArgumentException` if the pattern is malformed.
    DateTimeFormatterBuilder builder() {
        var builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        if (!legacy) {
            return builder.appendPattern(text);
        }
        // SimpleDateFormat itself would move days before 1582 to the Julian calendar.
        for (String piece : pieces()) {
            if (isLetters(piece)) {
                appendLegacy(piece, builder);
            } else {
                builder.appendLiteral(literal(piece));
            }
        }
        return builder;
    }

    private List<String> pieces() {
        return PIECE.matcher(text).results().map(match -> match.group()).toList();
    }

    private static boolean isLetters(String piece) {
        return piece.charAt(0) < 0x80 && Character.isLetter(piece.charAt(0));
    }

    private static String literal(String piece) {
        if (piece.equals("'")) {
            throw new IllegalArgumentException("a quote is not closed");
        }
        if (piece.equals("''")) {
            return "'";
        }
        return piece.startsWith("'") ? piece.substring(1, piece.length() - 1).replace("''", "'") : piece;
    }

    private Token.@Nullable Part part(String letters) {
        if (letters.startsWith("S")) {
            // In the legacy notation, S counts milliseconds instead of giving the digits of a fraction.
            return legacy && letters.length() != 3 ? null : number(Directive.FRACTION, letters);
        }
        return switch (letters) {
            case "yyyy" -> number(Directive.YEAR, letters);
            case "uuuu" -> legacy ? null : number(Directive.YEAR, letters);
            case "M", "MM" -> number(Directive.MONTH, letters);
            case "d", "dd" -> number(Directive.DAY, letters);
            case "H", "HH" -> number(Directive.HOUR, letters);
            case "h", "hh" -> has('a') ? number(Directive.CLOCK_HOUR, letters) : null;
            case "m", "mm" -> number(Directive.MINUTE, letters);
            case "s", "ss" -> number(Directive.SECOND, letters);
            case "MMM" -> word(Directive.SHORT_MONTH_NAME, 0);
            case "MMMM" -> word(Directive.MONTH_NAME, 0);
            case "E", "EE", "EEE" -> word(Directive.SHORT_WEEKDAY_NAME, 0);
            case "EEEE" -> word(Directive.WEEKDAY_NAME, 0);
            case "a" -> word(Directive.MERIDIEM, 0);
            case "z", "zz", "zzz" -> word(Directive.ZONE_NAME, 0);
            case "Z", "ZZ", "ZZZ", "xx" -> word(Directive.OFFSET, 0);
            case "xxx" -> word(Directive.OFFSET, 1);
            case "XX" -> word(Directive.OFFSET_OR_Z, 0);
            case "XXX" -> word(Directive.OFFSET_OR_Z, 1);
            default -> null;
        };
    }

    private static Token.Part number(Directive directive, String letters) {
        return new Token.Part(directive, new Style(Padding.USUAL, letters.length(), LetterCase.USUAL, 0));
    }

    private static Token.Part word(Directive directive, int colons) {
        return new Token.Part(directive, new Style(Padding.USUAL, 0, LetterCase.USUAL, colons));
    }

    private static void appendLegacy(String letters, DateTimeFormatterBuilder builder) {
        TemporalField number = legacyNumber(letters);
        if (number != null) {
            builder.appendValue(number, letters.length(), MAX_DIGITS, SignStyle.NORMAL);
            return;
        }
        builder.appendPattern(
                switch (letters.charAt(0)) {
                    case 'G', 'a', 'Z' -> letters.substring(0, 1);
                    case 'y', 'Y', 'M', 'L', 'E', 'z', 'X' ->
                        letters.substring(0, Math.min(letters.length(), FULL_TEXT_LETTERS));
                    default -> throw new IllegalArgumentException("Unknown pattern letter: " + letters.charAt(0));
                });
    }

    private static @Nullable TemporalField legacyNumber(String letters) {
        return switch (letters.charAt(0)) {
            case 'y' -> letters.length() == 2 ? null : ChronoField.YEAR_OF_ERA;
            case 'Y' -> letters.length() == 2 ? null : WeekFields.SUNDAY_START.weekBasedYear();
            case 'w' -> WeekFields.SUNDAY_START.weekOfWeekBasedYear();
            case 'W' -> WeekFields.SUNDAY_START.weekOfMonth();
            case 'D' -> ChronoField.DAY_OF_YEAR;
            case 'd' -> ChronoField.DAY_OF_MONTH;
            case 'F' -> ChronoField.ALIGNED_WEEK_OF_MONTH;
            case 'u' -> ChronoField.DAY_OF_WEEK;
            case 'H' -> ChronoField.HOUR_OF_DAY;
            case 'k' -> ChronoField.CLOCK_HOUR_OF_DAY;
            case 'K' -> ChronoField.HOUR_OF_AMPM;
            case 'h' -> ChronoField.CLOCK_HOUR_OF_AMPM;
            case 'm' -> ChronoField.MINUTE_OF_HOUR;
            case 's' -> ChronoField.SECOND_OF_MINUTE;
            case 'S' -> ChronoField.MILLI_OF_SECOND;
            default -> null;
        };
    }
}
