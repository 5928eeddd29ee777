package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.Words;
import java.util.Arrays;

/// Rewrites numbers that have a decimal comma or marks between thousands in the plain way.
public final class LocalNumber {
    public static final int NOT_A_NUMBER = -1;

    private static final int MAX_BYTES = 100;
    private static final int GROUP_DIGITS = 3;
    private static final byte[][] BESIDE_POINT = {{','}};
    private static final byte[][] BESIDE_COMMA = {{'.'}, {' '}, "\u00A0".getBytes(UTF_8), "\u202F".getBytes(UTF_8)};

    private final byte mark;
    private final byte[][] separators;
    private final byte[] plain = new byte[MAX_BYTES + Words.PADDING];

    public LocalNumber(boolean decimalComma) {
        this.mark = (byte) (decimalComma ? ',' : '.');
        this.separators = decimalComma ? BESIDE_COMMA : BESIDE_POINT;
    }

    /// Starts with what [#rewrite] last wrote.
    public byte[] plain() {
        return plain;
    }

    /// Returns the length of the plain text, or [#NOT_A_NUMBER] if a mark is out of place. An exponent is not checked.
    public int rewrite(byte[] data, int start, int end) {
        int first = Digits.skipSign(data, start);
        if (end - start > MAX_BYTES || first >= end) {
            return NOT_A_NUMBER;
        }
        int at = Digits.skip(data, first, end);
        int length = append(data, start, at, 0);
        boolean mayGroup = at > first && at - first <= GROUP_DIGITS && data[first] != '0';
        while (mayGroup && separatorAt(data, at, end) > 0) {
            int group = at + separatorAt(data, at, end);
            at = Digits.skip(data, group, end);
            if (at - group != GROUP_DIGITS) {
                return NOT_A_NUMBER;
            }
            length = append(data, group, at, length);
        }
        if (at < end && data[at] == mark) {
            int fraction = at + 1;
            at = Digits.skip(data, fraction, end);
            plain[length] = '.';
            length = append(data, fraction, at, length + 1);
        }
        return at == end || data[at] == 'e' || data[at] == 'E' ? append(data, at, end, length) : NOT_A_NUMBER;
    }

    private int append(byte[] data, int from, int to, int length) {
        System.arraycopy(data, from, plain, length, to - from);
        return length + to - from;
    }

    private int separatorAt(byte[] data, int at, int end) {
        for (byte[] separator : separators) {
            if (at + separator.length <= end
                    && data[at] == separator[0]
                    && Arrays.equals(separator, 0, separator.length, data, at, at + separator.length)) {
                return separator.length;
            }
        }
        return 0;
    }
}
