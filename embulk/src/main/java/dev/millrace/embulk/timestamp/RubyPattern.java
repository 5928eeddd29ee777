package dev.millrace.embulk.timestamp;

import dev.millrace.embulk.timestamp.Token.LetterCase;
import dev.millrace.embulk.timestamp.Token.Padding;
import dev.millrace.embulk.timestamp.Token.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads the notation of Ruby's `strftime`. Anything that is not a known directive stands for itself.
final class RubyPattern {
    private static final Pattern CONVERSION = Pattern.compile("%([-_0^#]*)([0-9]{0,3})(:{1,3}(?=z)|[EO]?)([A-Za-z%+])");

    private RubyPattern() {}

    static List<Token> tokens(String pattern) {
        List<Token> tokens = new ArrayList<>();
        Matcher conversion = CONVERSION.matcher(pattern);
        int literalStart = 0;
        while (conversion.find()) {
            char code = conversion.group(4).charAt(0);
            Style style = style(conversion, code);
            Directive directive = directive(code);
            List<Token> expansion = expansion(code);
            if (directive == null && expansion.isEmpty()) {
                continue;
            }
            addLiteral(pattern.substring(literalStart, conversion.start()), tokens);
            literalStart = conversion.end();
            if (directive != null) {
                tokens.add(new Token.Part(directive, style));
            } else if (style.equals(Style.PLAIN)) {
                tokens.addAll(expansion);
            } else {
                tokens.add(new Token.Group(expansion, style));
            }
        }
        addLiteral(pattern.substring(literalStart), tokens);
        return List.copyOf(tokens);
    }

    private static void addLiteral(String text, List<Token> tokens) {
        if (!text.isEmpty()) {
            tokens.add(new Token.Literal(text));
        }
    }

    private static Style style(Matcher conversion, char code) {
        String flags = conversion.group(1);
        Padding padding;
        if (flags.contains("-")) {
            padding = Padding.NONE;
        } else if (flags.lastIndexOf('0') > flags.lastIndexOf('_')) {
            padding = Padding.ZEROS;
        } else {
            padding = flags.contains("_") || "ekl".indexOf(code) >= 0 ? Padding.SPACES : Padding.USUAL;
        }
        int usualWidth = code == 'L' ? 3 : 0;
        int width = conversion.group(2).isEmpty() ? usualWidth : Integer.parseInt(conversion.group(2));
        int colons = conversion.group(3).lastIndexOf(':') + 1;
        return new Style(padding, width, letterCase(flags, code), colons);
    }

    private static LetterCase letterCase(String flags, char code) {
        if (flags.contains("#") && "aAbBhpPZ".indexOf(code) >= 0) {
            return code == 'p' || code == 'Z' ? LetterCase.LOWER : LetterCase.UPPER;
        }
        if (flags.contains("^")) {
            return LetterCase.UPPER;
        }
        return code == 'P' ? LetterCase.LOWER : LetterCase.USUAL;
    }

    private static @Nullable Directive directive(char code) {
        return switch (code) {
            case 'Y' -> Directive.YEAR;
            case 'C' -> Directive.CENTURY;
            case 'y' -> Directive.YEAR_OF_CENTURY;
            case 'm' -> Directive.MONTH;
            case 'B' -> Directive.MONTH_NAME;
            case 'b', 'h' -> Directive.SHORT_MONTH_NAME;
            case 'd', 'e' -> Directive.DAY;
            case 'j' -> Directive.DAY_OF_YEAR;
            case 'H', 'k' -> Directive.HOUR;
            case 'I', 'l' -> Directive.CLOCK_HOUR;
            case 'p', 'P' -> Directive.MERIDIEM;
            case 'M' -> Directive.MINUTE;
            case 'S' -> Directive.SECOND;
            case 'L', 'N' -> Directive.FRACTION;
            case 'z' -> Directive.OFFSET;
            case 'Z' -> Directive.ZONE_NAME;
            case 's' -> Directive.EPOCH_SECONDS;
            case 'Q' -> Directive.EPOCH_MILLIS;
            case 'A' -> Directive.WEEKDAY_NAME;
            case 'a' -> Directive.SHORT_WEEKDAY_NAME;
            case 'u' -> Directive.ISO_WEEKDAY;
            case 'w' -> Directive.WEEKDAY;
            case 'G' -> Directive.ISO_WEEK_YEAR;
            case 'g' -> Directive.ISO_WEEK_YEAR_OF_CENTURY;
            case 'V' -> Directive.ISO_WEEK;
            case 'U' -> Directive.SUNDAY_WEEK;
            case 'W' -> Directive.MONDAY_WEEK;
            default -> null;
        };
    }

    /// What a shorthand stands for; nothing if the code is not one.
    private static List<Token> expansion(char code) {
        return switch (code) {
            case 'F' -> tokens("%Y-%m-%d");
            case 'T', 'X' -> tokens("%H:%M:%S");
            case 'R' -> tokens("%H:%M");
            case 'D', 'x' -> tokens("%m/%d/%y");
            case 'r' -> tokens("%I:%M:%S %p");
            case 'c' -> tokens("%a %b %e %H:%M:%S %Y");
            case 'v' -> tokens("%e-%^b-%Y");
            case '+' -> tokens("%a %b %e %H:%M:%S %Z %Y");
            case '%' -> tokens("%");
            case 'n' -> tokens("\n");
            case 't' -> tokens("\t");
            default -> List.of();
        };
    }
}
