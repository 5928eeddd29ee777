package dev.millrace.formats.testing;

import java.util.Random;

/// Bytes that bring out every kind of deflate block, code and match.
public final class RandomBytes {
    private RandomBytes() {}

    /// Stretches of noise, of text in alphabets of any size and skew, and of repeats from near and far.
    public static byte[] mixed(Random random, int length) {
        byte[] data = new byte[length];
        int longestStretch = 2 << random.nextInt(17);
        int end = 0;
        while (end < length) {
            int start = end;
            end = Math.min(length, start + 1 + random.nextInt(longestStretch));
            int alphabet = 1 << random.nextInt(9);
            int distance = 1 + random.nextInt(1 << random.nextInt(16));
            int kind = random.nextInt(4);
            for (int i = start; i < end; i++) {
                data[i] = (byte)
                        switch (kind) {
                            case 0 -> random.nextInt();
                            case 1 -> random.nextInt(alphabet);
                            case 2 -> Integer.numberOfTrailingZeros(random.nextInt());
                            default -> data[Math.max(0, i - distance)];
                        };
            }
        }
        return data;
    }

    /// Bytes that cannot be compressed.
    public static byte[] noise(Random random, int length) {
        byte[] data = new byte[length];
        random.nextBytes(data);
        return data;
    }
}
