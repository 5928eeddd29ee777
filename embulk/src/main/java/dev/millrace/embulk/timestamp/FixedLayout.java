package dev.millrace.embulk.timestamp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The start of a pattern in which every byte has a fixed place, such as `%Y-%m-%d %H:%M:%S`. It is checked and
/// printed eight bytes at a time. Text that does not fit it, such as `2020-1-2`, is left to the token-by-token path.
final class FixedLayout {
    private static final List<Directive> PAIRS =
            List.of(Directive.MONTH, Directive.DAY, Directive.HOUR, Directive.MINUTE, Directive.SECOND);

    private static final int ABSENT = -1;

    /// Added to a byte of at most 0x7F, it sets the high bit if the byte is above 9.
    private static final byte ABOVE_NINE = 0x76;

    private static final byte ABOVE_ZERO = 0x7F;

    private final int tokenCount;
    private final int length;

    /// The literals, with `0` in the place of each digit.
    private final long[] template;

    /// For each byte, what makes its high bit show that it differs too much from the template.
    private final long[] limits;

    private final int yearAt;
    private final int[] pairAt = new int[PAIRS.size()];

    FixedLayout(List<Token> tokens) {
        tokenCount = countFitting(tokens);
        var text = new ByteOutput();
        var limit = new ByteOutput();
        Map<Directive, Integer> places = new EnumMap<>(Directive.class);
        for (Token token : tokens.subList(0, tokenCount)) {
            String spelled =
                    token instanceof Token.Literal literal ? literal.text() : "0".repeat(((Token.Part) token).digits());
            if (token instanceof Token.Part part) {
                places.put(part.directive(), text.size());
            }
            for (byte each : spelled.getBytes(UTF_8)) {
                text.write(each);
                limit.write(token instanceof Token.Part ? ABOVE_NINE : ABOVE_ZERO);
            }
        }
        length = text.size();
        template = words(text);
        limits = words(limit);
        yearAt = places.getOrDefault(Directive.YEAR, ABSENT);
        Arrays.setAll(pairAt, index -> places.getOrDefault(PAIRS.get(index), ABSENT));
    }

    /// The layout ends with a pair of digits, because only after one is it certain where the next token starts.
    private static int countFitting(List<Token> tokens) {
        Set<Directive> seen = new HashSet<>();
        int count = 0;
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.get(index) instanceof Token.Part part && isFixed(part) && seen.add(part.directive())) {
                count = part.directive() == Directive.YEAR ? count : index + 1;
            } else if (!(tokens.get(index) instanceof Token.Literal)) {
                break;
            }
        }
        return count;
    }

    private static boolean isFixed(Token.Part part) {
        Token.Padding padding = part.style().padding();
        return (part.directive() == Directive.YEAR || PAIRS.contains(part.directive()))
                && (padding == Token.Padding.USUAL || padding == Token.Padding.ZEROS)
                && part.digits() == part.directive().digits();
    }

    private static long[] words(ByteOutput bytes) {
        long[] words = new long[Math.ceilDiv(bytes.size(), Long.BYTES)];
        Arrays.setAll(words, index -> Words.getLong(bytes.array(), index * Long.BYTES));
        return words;
    }

    /// How many of the pattern's tokens the layout stands for.
    int tokenCount() {
        return tokenCount;
    }

    int length() {
        return length;
    }

    /// Reads the parts if the text starts with this layout.
    boolean read(byte[] data, int start, int end, Parts parts) {
        if (end - start < length || data.length - start < template.length * Long.BYTES) {
            return false;
        }
        long faults = 0;
        for (int index = 0; index < template.length; index++) {
            long difference = Words.getLong(data, start + index * Long.BYTES) ^ template[index];
            // Every limit has bit 6 set, and there is none past the end of the layout.
            faults |= (difference | (difference + limits[index])) & (limits[index] << 1) & Words.HIGH_BITS;
        }
        if (faults != 0) {
            return false;
        }
        if (yearAt != ABSENT) {
            parts.set(Directive.YEAR, pair(data, start + yearAt) * 100 + pair(data, start + yearAt + 2));
        }
        readPair(data, start, pairAt[0], Directive.MONTH, parts);
        readPair(data, start, pairAt[1], Directive.DAY, parts);
        readPair(data, start, pairAt[2], Directive.HOUR, parts);
        readPair(data, start, pairAt[3], Directive.MINUTE, parts);
        readPair(data, start, pairAt[4], Directive.SECOND, parts);
        return true;
    }

    private static void readPair(byte[] data, int start, int at, Directive directive, Parts parts) {
        if (at != ABSENT) {
            parts.set(directive, pair(data, start + at));
        }
    }

    private static int pair(byte[] data, int at) {
        return (data[at] - '0') * 10 + data[at + 1] - '0';
    }

    /// Appends the layout, unless the year does not fit in four digits.
    boolean print(WallClock clock, ByteOutput out) {
        int year = clock.year();
        if (year < 0 || year > 9999) {
            return false;
        }
        byte[] data = out.reserve(length);
        int start = out.size();
        for (int index = 0; index < template.length; index++) {
            Words.putLong(data, start + index * Long.BYTES, template[index]);
        }
        if (yearAt != ABSENT) {
            printPair(year / 100, data, start, yearAt);
            printPair(year % 100, data, start, yearAt + 2);
        }
        printPair(clock.month(), data, start, pairAt[0]);
        printPair(clock.day(), data, start, pairAt[1]);
        printPair(clock.hour(), data, start, pairAt[2]);
        printPair(clock.minute(), data, start, pairAt[3]);
        printPair(clock.second(), data, start, pairAt[4]);
        out.setSize(start + length);
        return true;
    }

    private static void printPair(int value, byte[] data, int start, int at) {
        if (at != ABSENT) {
            data[start + at] = (byte) ('0' + value / 10);
            data[start + at + 1] = (byte) ('0' + value % 10);
        }
    }
}
