package dev.millrace.formats.value;

import java.util.Arrays;

/// The powers of ten that fit a `long`.
public final class PowersOfTen {
    public static final int MAX_EXPONENT = 18;

    private static final long[] POWERS = new long[MAX_EXPONENT + 1];

    static {
        Arrays.setAll(POWERS, exponent -> Math.powExact(10L, exponent));
    }

    private PowersOfTen() {}

    public static long of(int exponent) {
        return POWERS[exponent];
    }
}
