package dev.millrace.embulk.timestamp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.InstantColumn;
import dev.millrace.formats.value.PowersOfTen;
import dev.millrace.formats.value.TimestampFormat;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads text against tokens. Spelling is lenient, as in Ruby: numbers need no padding, names have any case, and white
/// space in the pattern matches any amount. Meaning is strict: all of the text must be used, and nothing rolls over.
final class TokenParser implements TimestampFormat.Parser {
    private static final int NANO_DIGITS = 9;
    private static final int MAX_INT_DIGITS = 9;
    private static final int MAX_LONG_DIGITS = 18;

    /// A token, ready to be matched.
    ///
    /// @param directive null for a literal
    /// @param padded whether spaces may stand in for leading digits or letters
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Step(@Nullable Directive directive, byte[] literal, int minDigits, int maxDigits, boolean padded) {}

    private final FixedLayout layout;
    private final Step[] steps;
    private final Refusals refusals;
    private final Parts parts;
    private final OffsetScanner offsets = new OffsetScanner();

    /// What the last call of [#number] found.
    private long number;

    TokenParser(TokenFormat format) {
        List<Token> tokens = Token.flatten(format.tokens());
        this.layout = new FixedLayout(tokens);
        this.steps = new Step[tokens.size()];
        Arrays.setAll(
                steps,
                index -> step(tokens.get(index), index + 1 < tokens.size() && startsWithDigit(tokens.get(index + 1))));
        this.refusals = new Refusals(format.spelling());
        this.parts = new Parts(format.date(), format.zone(), refusals);
    }

    private static boolean startsWithDigit(Token token) {
        return token instanceof Token.Literal literal
                ? Ascii.isDigit(literal.text().charAt(0))
                : ((Token.Part) token).directive().isNumeric();
    }

    private static Step step(Token token, boolean digitFollows) {
        if (!(token instanceof Token.Part part)) {
            return new Step(null, ((Token.Literal) token).text().getBytes(UTF_8), 0, 0, false);
        }
        Directive directive = part.directive();
        int usual = Math.clamp(part.digits(), directive.digits(), MAX_INT_DIGITS);
        int maxDigits = switch (directive) {
            case YEAR, ISO_WEEK_YEAR -> digitFollows ? usual : MAX_INT_DIGITS;
            case FRACTION -> digitFollows ? part.digits() : Integer.MAX_VALUE;
            case EPOCH_SECONDS, EPOCH_MILLIS -> MAX_LONG_DIGITS;
            default -> usual;
        };
        Token.Style style = part.style();
        boolean padded = style.padding() == Token.Padding.SPACES
                || (style.width() > 0 && !directive.isNumeric())
                || List.of(Directive.DAY, Directive.HOUR, Directive.CLOCK_HOUR).contains(directive);
        // A year with a stated width, such as Java's yyyy, does not take 20 for the year 0020.
        boolean wholeYear = directive == Directive.YEAR && style.width() > 0 && style.padding() == Token.Padding.USUAL;
        return new Step(directive, new byte[0], wholeYear ? directive.digits() : 1, maxDigits, padded);
    }

    @Override
    public void parse(byte[] data, int start, int end, InstantColumn out, int row) {
        parts.clear();
        boolean fixed = layout.read(data, start, end, parts);
        int at = fixed ? start + layout.length() : start;
        for (int index = fixed ? layout.tokenCount() : 0; index < steps.length; index++) {
            Step step = steps[index];
            at = step.directive == null
                    ? literal(step.literal, data, at, end)
                    : part(step, step.directive, data, at, end);
        }
        if (at < end && skipSpaces(data, at, end) < end) {
            throw refusals.trailingText();
        }
        parts.resolve(out, row);
    }

    private int literal(byte[] literal, byte[] data, int start, int end) {
        int at = start;
        for (byte expected : literal) {
            if (Ascii.isSpace(expected)) {
                at = skipSpaces(data, at, end);
            } else if (at == end || data[at++] != expected) {
                throw refusals.mismatch();
            }
        }
        return at;
    }

    private static int skipSpaces(byte[] data, int start, int end) {
        int at = start;
        while (at < end && Ascii.isSpace(data[at])) {
            at++;
        }
        return at;
    }

    private int part(Step step, Directive directive, byte[] data, int start, int end) {
        int at = step.padded ? skipSpaces(data, start, end) : start;
        return switch (directive) {
            case FRACTION -> fraction(step.maxDigits, data, at, end);
            case OFFSET, OFFSET_OR_Z, ZONE_NAME -> offset(data, at, end);
            case EPOCH_SECONDS, EPOCH_MILLIS -> epoch(directive, data, at, end);
            case MONTH_NAME, SHORT_MONTH_NAME, WEEKDAY_NAME, SHORT_WEEKDAY_NAME, MERIDIEM ->
                name(directive, data, at, end);
            default -> {
                int next = number(step.minDigits, Math.max(1, step.maxDigits - (at - start)), data, at, end);
                store(directive, (int) number);
                yield next;
            }
        };
    }

    private void store(Directive directive, int value) {
        if (directive != Directive.ISO_WEEKDAY && directive != Directive.WEEKDAY) {
            parts.set(directive, value);
        } else if (directive == Directive.WEEKDAY ? value <= 6 : value >= 1 && value <= 7) {
            parts.set(Directive.WEEKDAY, value % 7);
        } else {
            throw refusals.noSuchTime();
        }
    }

    private int number(int minDigits, int maxDigits, byte[] data, int start, int end) {
        long value = 0;
        int at = start;
        for (int limit = Math.min(end, start + maxDigits); at < limit && Ascii.isDigit(data[at]); at++) {
            value = value * 10 + (data[at] - '0');
        }
        if (at - start < minDigits) {
            throw refusals.mismatch();
        }
        number = value;
        return at;
    }

    private int fraction(int maxDigits, byte[] data, int start, int end) {
        int at = number(1, Math.min(maxDigits, NANO_DIGITS), data, start, end);
        parts.set(Directive.FRACTION, (int) number * (int) PowersOfTen.of(NANO_DIGITS - (at - start)));
        for (; at < end && at - start < maxDigits && Ascii.isDigit(data[at]); at++) {
            if (data[at] != '0') {
                throw refusals.tooPrecise();
            }
        }
        return at;
    }

    private int offset(byte[] data, int start, int end) {
        int next = offsets.scan(data, start, end);
        if (next == OffsetScanner.NO_MATCH) {
            throw refusals.mismatch();
        }
        parts.set(Directive.OFFSET, offsets.offset());
        return next;
    }

    private int epoch(Directive directive, byte[] data, int start, int end) {
        boolean negative = start < end && data[start] == '-';
        int next = number(1, MAX_LONG_DIGITS, data, negative ? start + 1 : start, end);
        if (directive == Directive.EPOCH_SECONDS) {
            parts.setEpoch(negative, number);
        } else {
            parts.setEpoch(negative, number / 1000);
            parts.set(Directive.FRACTION, (int) (number % 1000) * 1_000_000);
        }
        return next;
    }

    /// Takes a whole word or its first three letters.
    private int name(Directive directive, byte[] data, int start, int end) {
        boolean month = directive == Directive.MONTH_NAME || directive == Directive.SHORT_MONTH_NAME;
        boolean meridiem = directive == Directive.MERIDIEM;
        byte[][] words = month ? Ascii.MONTHS : meridiem ? Ascii.MERIDIEMS : Ascii.WEEKDAYS;
        for (int index = 0; index < words.length; index++) {
            int matched = commonLength(words[index], data, start, end);
            if (matched == words[index].length || (!meridiem && matched >= Ascii.SHORT_NAME)) {
                if (month) {
                    parts.set(Directive.MONTH, index + 1);
                } else if (meridiem) {
                    parts.set(Directive.MERIDIEM, index % 2);
                } else {
                    parts.set(Directive.WEEKDAY, index);
                }
                return start + (matched == words[index].length ? matched : Ascii.SHORT_NAME);
            }
        }
        throw refusals.mismatch();
    }

    private static int commonLength(byte[] word, byte[] data, int start, int end) {
        int length = 0;
        while (length < word.length
                && start + length < end
                && (data[start + length] | Ascii.CASE_BIT) == (word[length] | Ascii.CASE_BIT)) {
            length++;
        }
        return length;
    }
}
