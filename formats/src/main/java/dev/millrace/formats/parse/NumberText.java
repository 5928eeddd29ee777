package dev.millrace.formats.parse;

import dev.millrace.formats.value.PowersOfTen;
import dev.millrace.formats.value.ShortestDecimal;

/// Tells whether the text of a number says more than its value does.
public final class NumberText {
    /// Any decimal of this many digits survives a trip through a normal Float64.
    public static final int SAFE_DIGITS = 15;

    /// No Float64 is written with more than 17.
    private static final long TOO_MANY_DIGITS = PowersOfTen.of(17);

    private NumberText() {}

    /// Whether it has a plus sign or a leading zero, as telephone numbers and codes do.
    public static boolean hasPrefix(byte[] data, int start, int end) {
        int first = start + Digits.minusAt(data, start);
        return data[start] == '+' || (data[first] == '0' && first + 1 < end && isDigit(data[first + 1]));
    }

    /// Whether `nearest`, the Float64 nearest to the text, is written with the same significant digits.
    public static boolean survives(byte[] data, int start, int end, double nearest) {
        if (end - start <= SAFE_DIGITS && (nearest == 0 || !(Math.abs(nearest) < Double.MIN_NORMAL))) {
            return true;
        }
        long digits = 0;
        for (int at = start; at < end && data[at] <= '9'; at++) {
            if (isDigit(data[at]) && digits < TOO_MANY_DIGITS) {
                digits = digits * 10 + data[at] - '0';
            } else if (data[at] > '0') {
                return false;
            }
        }
        if (nearest == 0 || !Double.isFinite(nearest)) {
            return digits == 0;
        }
        var shortest = new ShortestDecimal();
        shortest.ofDouble(nearest);
        return withoutTrailingZeros(digits) == withoutTrailingZeros(shortest.digits());
    }

    private static long withoutTrailingZeros(long digits) {
        long rest = digits;
        while (rest != 0 && rest % 10 == 0) {
            rest /= 10;
        }
        return rest;
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }
}
