package dev.millrace.formats.gzip;

/// Arithmetic on CRC-32 values, which are polynomials over GF(2) with the coefficient of x^0 in the highest bit.
final class Crc32s {
    private static final int POLYNOMIAL = 0xEDB88320;
    private static final int X_TO_THE_8 = Integer.MIN_VALUE >>> Byte.SIZE;

    private Crc32s() {}

    /// The CRC of two runs of bytes, one after the other: `first * x^(8 * secondLength) + second`.
    static int join(int first, int second, long secondLength) {
        int shifted = first;
        int power = X_TO_THE_8;
        for (long rest = secondLength; rest != 0; rest >>>= 1) {
            if ((rest & 1) != 0) {
                shifted = multiply(shifted, power);
            }
            power = multiply(power, power);
        }
        return shifted ^ second;
    }

    private static int multiply(int left, int right) {
        int product = 0;
        int term = right;
        for (int rest = left; rest != 0; rest <<= 1) {
            product ^= rest < 0 ? term : 0;
            term = (term >>> 1) ^ ((term & 1) * POLYNOMIAL);
        }
        return product;
    }
}
