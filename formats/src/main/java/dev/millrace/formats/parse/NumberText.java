package dev.millrace.formats.parse;

/// Tells whether the text of a number says more than its value does.
public final class NumberText {
    /// Any decimal of this many digits survives a trip through a normal Float64.
    public static final int SAFE_DIGITS = 15;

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
        String written = Double.toString(nearest);
        int next = 0;
        while (next < written.length() && "-0.".indexOf(written.charAt(next)) >= 0) {
            next++;
        }
        boolean significant = false;
        for (int at = start; at < end && data[at] != 'e' && data[at] != 'E'; at++) {
            significant |= data[at] > '0';
            if (significant && isDigit(data[at])) {
                next += written.startsWith(".", next) ? 1 : 0;
                boolean more = next < written.length() && isDigit(written.charAt(next));
                if (data[at] != (more ? written.charAt(next++) : '0')) {
                    return false;
                }
            }
        }
        return hasOnlyZerosFrom(written, next);
    }

    private static boolean hasOnlyZerosFrom(String written, int from) {
        for (int at = from; at < written.length() && written.charAt(at) != 'E'; at++) {
            if (written.charAt(at) > '0') {
                return false;
            }
        }
        return true;
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }
}
