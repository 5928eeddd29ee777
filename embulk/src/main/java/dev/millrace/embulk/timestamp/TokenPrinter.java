package dev.millrace.embulk.timestamp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.embulk.timestamp.Token.LetterCase;
import dev.millrace.embulk.timestamp.Token.Padding;
import dev.millrace.embulk.timestamp.Token.Style;
import dev.millrace.formats.value.TimestampFormat;
import dev.millrace.formats.value.ZoneOffsets;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/// Prints instants as tokens spell them.
final class TokenPrinter implements TimestampFormat.Printer {
    private static final int NANO_DIGITS = 9;
    private static final int NANOS_PER_SECOND = 1_000_000_000;
    private static final int MAX_NUMBER_BYTES = 20;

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
            case OFFSET -> out -> offset(style, out);
            case OFFSET_OR_Z ->
                out -> {
                    if (offset == 0) {
                        out.write((byte) 'Z');
                    } else {
                        offset(style, out);
                    }
                };
            case ZONE_NAME -> styled(style, new ZoneName());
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
                    number(negative ? '-' : 0, Math.abs(value), part.digits(), style.padding(), out);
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

    /// @param sign zero for none
    /// @param width counts the sign too
    private static void number(char sign, long magnitude, int width, Padding padding, ByteOutput out) {
        int digits = 1;
        for (long rest = magnitude; rest >= 10; rest /= 10) {
            digits++;
        }
        int fill = padding == Padding.NONE ? 0 : Math.max(0, width - digits - (sign == 0 ? 0 : 1));
        byte[] data = out.reserve(fill + MAX_NUMBER_BYTES);
        int at = out.size();
        for (; padding == Padding.SPACES && fill > 0; fill--) {
            data[at++] = ' ';
        }
        if (sign != 0) {
            data[at++] = (byte) sign;
        }
        putDigits(magnitude, fill + digits, data, at);
        out.setSize(at + fill + digits);
    }

    private static void putDigits(long value, int count, byte[] data, int start) {
        long rest = value;
        for (int at = start + count - 1; at >= start; at--) {
            data[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
    }

    private void fraction(int digits, ByteOutput out) {
        byte[] data = out.reserve(Math.max(digits, NANO_DIGITS));
        int start = out.size();
        putDigits(countsBack ? NANOS_PER_SECOND - nanos : nanos, NANO_DIGITS, data, start);
        if (digits > NANO_DIGITS) {
            putDigits(0, digits - NANO_DIGITS, data, start + NANO_DIGITS);
        }
        out.setSize(start + digits);
    }

    private void offset(Style style, ByteOutput out) {
        int magnitude = Math.abs(offset);
        int pairs = switch (style.colons()) {
            case 0, 1 -> 1;
            case 2 -> 2;
            default -> magnitude % 60 != 0 ? 2 : magnitude % 3600 != 0 ? 1 : 0;
        };
        int pairWidth = style.colons() == 0 ? 2 : 3;
        int signedHoursWidth = Math.max(3, style.width() - pairs * pairWidth);
        number(offset < 0 ? '-' : '+', magnitude / 3600, signedHoursWidth, style.padding(), out);
        for (int pair = 0; pair < pairs; pair++) {
            byte[] data = out.reserve(pairWidth);
            data[out.size()] = ':';
            putDigits(pair == 0 ? magnitude / 60 % 60 : magnitude % 60, 2, data, out.size() + pairWidth - 2);
            out.setSize(out.size() + pairWidth);
        }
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

    /// The zone's abbreviation, which is looked up once for each offset that the zone has.
    private final class ZoneName implements Step {
        private int[] knownOffsets = new int[0];
        private final List<byte[]> names = new ArrayList<>();

        @Override
        public void print(ByteOutput out) {
            int index = 0;
            while (index < knownOffsets.length && knownOffsets[index] != offset) {
                index++;
            }
            if (index == knownOffsets.length) {
                knownOffsets = Arrays.copyOf(knownOffsets, index + 1);
                knownOffsets[index] = offset;
                names.add(lookUp().getBytes(UTF_8));
            }
            out.write(names.get(index));
        }

        /// An abbreviation that would read back as another offset, such as China's CST, gives way to the offset.
        private String lookUp() {
            if (zone.equals(ZoneOffset.UTC)) {
                return "UTC";
            }
            String name = DateTimeFormatter.ofPattern("z", Locale.US)
                    .format(Instant.ofEpochSecond(seconds).atZone(zone));
            Integer meant = ZoneAbbreviations.offsetOf(name);
            if (meant != null && meant == offset) {
                return name;
            }
            return offset == 0 ? "UTC" : ZoneOffset.ofTotalSeconds(offset).getId();
        }
    }
}
