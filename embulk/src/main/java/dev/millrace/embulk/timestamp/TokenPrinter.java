package dev.millrace.embulk.timestamp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.embulk.timestamp.Token.LetterCase;
import dev.millrace.embulk.timestamp.Token.Padding;
import dev.millrace.embulk.timestamp.Token.Style;
import dev.millrace.formats.value.TimestampFormat;
import dev.millrace.formats.value.ZoneOffsets;
import java.time.ZoneId;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Prints instants as tokens spell them.
final class TokenPrinter implements TimestampFormat.Printer {
    private static final int NANO_DIGITS = 9;
    private static final int NANOS_PER_SECOND = 1_000_000_000;
    private static final int MAX_NUMBER_BYTES = 20;

    /// `000` to `999` as little-endian words.
    private static final int[] THREE_DIGITS = IntStream.range(0, 1000)
            .map(value -> ('0' + value / 100) | (('0' + value / 10 % 10) << 8) | (('0' + value % 10) << 16))
            .toArray();

    /// Appends one token of the current instant.
    private interface Step {
        void print(ByteOutput out);
    }

    private final FixedLayout layout;
    private final Step[] steps;
    private final ZoneId zone;
    private final ZoneOffsets offsets;
    private final WallClock clock = new WallClock();

    /// Whether the printed offset has no seconds. The clock then follows it, so that the text is still the instant.
    private final boolean wholeMinuteOffset;

    /// Whether `%s` has a fraction. Before 1970, the two must read as one negative number.
    private final boolean decimalEpoch;

    private long seconds;
    private int nanos;
    private int offset;
    private boolean countsBack;

    TokenPrinter(List<Token> tokens, ZoneId zone) {
        List<Token.Part> parts = Token.flatten(tokens).stream()
                .filter(Token.Part.class::isInstance)
                .map(Token.Part.class::cast)
                .toList();
        List<Directive> directives = parts.stream().map(Token.Part::directive).toList();
        this.wholeMinuteOffset = parts.stream()
                .anyMatch(part -> isOffset(part.directive()) && part.style().colons() < 2);
        this.decimalEpoch = directives.contains(Directive.EPOCH_SECONDS) && directives.contains(Directive.FRACTION);
        this.zone = zone;
        this.offsets = new ZoneOffsets(zone);
        this.layout = new FixedLayout(tokens);
        this.steps = tokens.stream().map(this::compile).toArray(Step[]::new);
    }

    private static boolean isOffset(Directive directive) {
        return directive == Directive.OFFSET || directive == Directive.OFFSET_OR_Z;
    }

    @Override
    public void print(long epochSeconds, int nanoOfSecond, ByteOutput out) {
        seconds = epochSeconds;
        nanos = nanoOfSecond;
        countsBack = decimalEpoch && seconds < 0 && nanos > 0;
        offset = offsets.offsetAt(seconds);
        offset -= wholeMinuteOffset ? offset % 60 : 0;
        clock.set(seconds + offset);
        for (int index = layout.print(clock, out) ? layout.tokenCount() : 0; index < steps.length; index++) {
            steps[index].print(out);
        }
    }

    private Step compile(Token token) {
        return switch (token) {
            case Token.Literal literal -> {
                byte[] text = literal.text().getBytes(UTF_8);
                yield text.length == 1 ? out -> out.write(text[0]) : out -> out.write(text);
            }
            case Token.Group group -> {
                Step[] inner = group.tokens().stream().map(this::compile).toArray(Step[]::new);
                yield styled(group.style(), out -> {
                    for (Step step : inner) {
                        step.print(out);
                    }
                });
            }
            case Token.Part part -> compile(part);
        };
    }

    private Step compile(Token.Part part) {
        Style style = part.style();
        return switch (part.directive()) {
            case FRACTION -> out -> fraction(part.digits(), out);
            case OFFSET, OFFSET_OR_Z -> zone(part);
            case ZONE_NAME -> styled(style, zone(part));
            case MONTH_NAME -> styled(style, out -> out.write(Ascii.MONTHS[clock.month() - 1]));
            case SHORT_MONTH_NAME ->
                styled(style, out -> out.write(Ascii.MONTHS[clock.month() - 1], 0, Ascii.SHORT_NAME));
            case WEEKDAY_NAME -> styled(style, out -> out.write(Ascii.WEEKDAYS[clock.weekday()]));
            case SHORT_WEEKDAY_NAME ->
                styled(style, out -> out.write(Ascii.WEEKDAYS[clock.weekday()], 0, Ascii.SHORT_NAME));
            case MERIDIEM -> styled(style, out -> out.write(Ascii.MERIDIEMS[clock.hour() / 12]));
            default ->
                out -> {
                    long value = valueOf(part.directive());
                    boolean negative = value < 0 || (countsBack && part.directive() == Directive.EPOCH_SECONDS);
                    number(negative, Math.abs(value), part.digits(), style.padding(), out);
                };
        };
    }

    private long valueOf(Directive directive) {
        return switch (directive) {
            case YEAR -> clock.year();
            case CENTURY -> Math.floorDiv(clock.year(), 100);
            case YEAR_OF_CENTURY -> Math.floorMod(clock.year(), 100);
            case MONTH -> clock.month();
            case DAY -> clock.day();
            case DAY_OF_YEAR -> clock.date().getDayOfYear();
            case HOUR -> clock.hour();
            case CLOCK_HOUR -> (clock.hour() + 11) % 12 + 1;
            case MINUTE -> clock.minute();
            case SECOND -> clock.second();
            case EPOCH_SECONDS -> countsBack ? seconds + 1 : seconds;
            case EPOCH_MILLIS -> seconds * 1000 + nanos / 1_000_000;
            case WEEKDAY -> clock.weekday();
            case ISO_WEEKDAY -> (clock.weekday() + 6) % 7 + 1;
            case ISO_WEEK_YEAR -> clock.date().get(IsoFields.WEEK_BASED_YEAR);
            case ISO_WEEK_YEAR_OF_CENTURY -> Math.floorMod(clock.date().get(IsoFields.WEEK_BASED_YEAR), 100);
            case ISO_WEEK -> clock.date().get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case SUNDAY_WEEK -> (clock.date().getDayOfYear() + 6 - clock.weekday()) / 7;
            case MONDAY_WEEK -> (clock.date().getDayOfYear() + 6 - (clock.weekday() + 6) % 7) / 7;
            default -> throw new IllegalArgumentException(directive + " is not a whole number");
        };
    }

    private Step zone(Token.Part part) {
        var text = new ZoneText(part, zone);
        return out -> text.print(seconds, offset, out);
    }

    /// @param width counts the sign too
    private static void number(boolean negative, long magnitude, int width, Padding padding, ByteOutput out) {
        int digits = 1;
        for (long rest = magnitude; rest >= 10; rest /= 10) {
            digits++;
        }
        int fill = padding == Padding.NONE ? 0 : Math.max(0, width - digits - (negative ? 1 : 0));
        byte[] data = out.reserve(fill + MAX_NUMBER_BYTES);
        int start = out.size();
        for (; padding == Padding.SPACES && fill > 0; fill--) {
            data[start++] = ' ';
        }
        if (negative) {
            data[start++] = '-';
        }
        long rest = magnitude;
        for (int at = start + fill + digits - 1; at >= start; at--) {
            data[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        out.setSize(start + fill + digits);
    }

    private void fraction(int digits, ByteOutput out) {
        byte[] data = out.reserve(digits);
        int start = out.size();
        int value = countsBack ? NANOS_PER_SECOND - nanos : nanos;
        Words.putInt(data, start, THREE_DIGITS[value / 1_000_000]);
        Words.putInt(data, start + 3, THREE_DIGITS[value / 1000 % 1000]);
        Words.putInt(data, start + 6, THREE_DIGITS[value % 1000]);
        if (digits > NANO_DIGITS) {
            Arrays.fill(data, start + NANO_DIGITS, start + digits, (byte) '0');
        }
        out.setSize(start + digits);
    }

    /// Gives what `text` prints the style's case and width.
    private static Step styled(Style style, Step text) {
        if (style.equals(Style.PLAIN)) {
            return text;
        }
        return out -> {
            int start = out.size();
            text.print(out);
            int length = out.size() - start;
            int fill = style.padding() == Padding.NONE ? 0 : Math.max(0, style.width() - length);
            byte[] data = out.reserve(fill);
            changeCase(style.letterCase(), data, start, start + length);
            System.arraycopy(data, start, data, start + fill, length);
            Arrays.fill(data, start, start + fill, (byte) (style.padding() == Padding.ZEROS ? '0' : ' '));
            out.setSize(start + fill + length);
        };
    }

    private static void changeCase(LetterCase letterCase, byte[] data, int start, int end) {
        for (int at = start; at < end && letterCase != LetterCase.USUAL; at++) {
            if (Ascii.isLetter(data[at])) {
                data[at] = (byte)
                        (letterCase == LetterCase.LOWER ? data[at] | Ascii.CASE_BIT : data[at] & ~Ascii.CASE_BIT);
            }
        }
    }
}
