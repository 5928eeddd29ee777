package dev.millrace.formats.parse;

import dev.millrace.formats.value.PowersOfTen;
import java.math.BigInteger;

/// Finds the double nearest to `digits * 10^exponent` with one multiplication, by the method of Eisel and Lemire.
final class NearestDouble {
    private static final int MAX_EXPONENT = 64;
    private static final int FRACTION_BITS = 52;

    /// The product's bits below the 53 that are kept and the one that rounds them.
    private static final long SPARE_BITS = 0x1FF;

    /// `log2(10)` in 16-bit fixed point.
    private static final int LOG2_OF_TEN = 217_706;

    /// The top 64 bits of each power of ten, truncated.
    private static final long[] POWERS = new long[2 * MAX_EXPONENT + 1];

    static {
        BigInteger power = BigInteger.ONE;
        for (int exponent = 0; exponent <= MAX_EXPONENT; exponent++, power = power.multiply(BigInteger.TEN)) {
            int bits = power.bitLength();
            POWERS[MAX_EXPONENT - exponent] =
                    BigInteger.ONE.shiftLeft(bits + Long.SIZE - 1).divide(power).longValue();
            POWERS[MAX_EXPONENT + exponent] = power.shiftLeft(Long.SIZE - bits).longValue();
        }
    }

    private NearestDouble() {}

    /// Returns NaN where the truncated power leaves the rounding in doubt, or the exponent is rare.
    ///
    /// @param digits read as unsigned
    static double of(long digits, int exponent) {
        if (digits == 0 || exponent < -MAX_EXPONENT || exponent > MAX_EXPONENT) {
            return exactly(digits, exponent);
        }
        int zeros = Long.numberOfLeadingZeros(digits);
        long product = Math.unsignedMultiplyHigh(digits << zeros, POWERS[MAX_EXPONENT + exponent]);
        int topBit = (int) (product >>> 63);
        long unrounded = product >>> (topBit + 9);
        long spare = product & SPARE_BITS;
        if (spare == SPARE_BITS || (spare == 0 && (unrounded & 3) == 1)) {
            return exactly(digits, exponent);
        }
        // The mantissa's leading one is added to the exponent's field, as is the carry if rounding overflows it.
        long biasedExponent = ((LOG2_OF_TEN * exponent) >> 16) + Double.MAX_EXPONENT + 62L - zeros + topBit;
        return Double.longBitsToDouble((biasedExponent << FRACTION_BITS) + ((unrounded + 1) >>> 1));
    }

    /// One division rounds correctly when both of its operands are exact, as for `2.5`.
    private static double exactly(long digits, int exponent) {
        boolean exact = digits >>> (FRACTION_BITS + 1) == 0 && exponent <= 0 && -exponent <= PowersOfTen.MAX_EXPONENT;
        return exact ? (double) digits / (double) PowersOfTen.of(-exponent) : Double.NaN;
    }
}
