package dev.millrace.formats.value;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/// Finds the decimal with the fewest digits that reads back as a given float, by Giulietti's Schubfach method.
///
/// The float and the two ends of the interval that rounds to it are scaled by a power of ten, chosen so that the
/// interval holds at least one integer and at most one multiple of ten. That multiple is the answer if there is one,
/// and else the nearest integer.
public final class ShortestDecimal {
    private static final int MIN_POWER = -292;
    private static final int MAX_POWER = 324;

    /// Filled on demand, as most data needs few of them. Threads that race store equal, immutable values.
    private static final @Nullable Power[] POWERS = new Power[MAX_POWER - MIN_POWER + 1];

    private long digits;
    private int exponent;

    /// The result's digits: at most 17, and maybe with trailing zeros.
    public long digits() {
        return digits;
    }

    /// The power of ten by which [#digits] is multiplied.
    public int exponent() {
        return exponent;
    }

    /// Takes the magnitude of a finite double other than zero.
    public void ofDouble(double value) {
        long bits = Double.doubleToRawLongBits(value) & Long.MAX_VALUE;
        find(bits, Double.PRECISION - 1, Double.MAX_EXPONENT);
    }

    /// Takes the magnitude of a finite float other than zero.
    public void ofFloat(float value) {
        find(Float.floatToRawIntBits(value) & Integer.MAX_VALUE, Float.PRECISION - 1, Float.MAX_EXPONENT);
    }

    private void find(long bits, int fractionBits, int bias) {
        int biased = (int) (bits >>> fractionBits);
        long fraction = bits & ((1L << fractionBits) - 1);
        long significand = biased == 0 ? fraction : fraction | (1L << fractionBits);
        int binaryExponent = Math.max(biased, 1) - bias - fractionBits;
        // Below a power of two, floats lie twice as close together.
        boolean narrowBelow = fraction == 0 && biased > 1;

        // The constants are log10(2) and log10(4/3) times 2^22, and log2(10) times 2^19.
        exponent = (binaryExponent * 1_262_611 - (narrowBelow ? 524_031 : 0)) >> 22;
        int shift = binaryExponent + ((-exponent * 1_741_647) >> 19) + 1;
        Power power = power(-exponent);

        // All three are in quarters. A tie rounds to an even significand, so an odd one does not own the ends.
        long odd = significand & 1;
        long lowest = power.scale((4 * significand - (narrowBelow ? 1 : 2)) << shift) + odd;
        long exact = power.scale((4 * significand) << shift);
        long highest = power.scale((4 * significand + 2) << shift) - odd;
        digits = choose(lowest, exact, highest);
    }

    private static long choose(long lowest, long exact, long highest) {
        long multipleOfTen = highest / 40 * 10;
        // Adding the integer's low bit to just under a half rounds ties to even.
        long rounded = (exact + 1 + ((exact >>> 2) & 1)) >>> 2;
        long nearest = Math.max(rounded, (lowest + 3) >>> 2);
        // Either case is as likely as the other, so a mask chooses in place of a branch.
        long tenIsOutside = (4 * multipleOfTen - lowest) >> 63;
        return multipleOfTen + ((nearest - multipleOfTen) & tenIsOutside);
    }

    private static Power power(int exponent) {
        Power power = POWERS[exponent - MIN_POWER];
        if (power == null) {
            power = Power.of(exponent);
            POWERS[exponent - MIN_POWER] = power;
        }
        return power;
    }

    /// The first 128 bits of a power of ten, rounded up.
    private record Power(long high, long low) {
        static Power of(int exponent) {
            BigInteger magnitude = BigInteger.TEN.pow(Math.abs(exponent));
            BigInteger dividend =
                    exponent < 0 ? BigInteger.ONE.shiftLeft(magnitude.bitLength() + 127) : magnitude.shiftLeft(128);
            BigInteger divisor = exponent < 0 ? magnitude : BigInteger.ONE.shiftLeft(magnitude.bitLength());
            BigInteger bits = dividend.subtract(BigInteger.ONE).divide(divisor).add(BigInteger.ONE);
            return new Power(bits.shiftRight(Long.SIZE).longValue(), bits.longValue());
        }

        /// The top 64 bits of the product with a positive factor, made odd if inexact so that comparisons still hold.
        long scale(long factor) {
            long carried = Math.unsignedMultiplyHigh(low, factor);
            long middle = high * factor + carried;
            // `carried` is below 2^63, so the sum overflowed exactly if it lost its top bit.
            long top = Math.unsignedMultiplyHigh(high, factor) + (((high * factor) & ~middle) >>> 63);
            // The lowest bit of `middle` may come from rounding the power up.
            return top | (-(middle >>> 1) >>> 63);
        }
    }
}
