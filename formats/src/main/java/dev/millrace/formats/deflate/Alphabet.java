package dev.millrace.formats.deflate;

/// What deflate's symbols mean. A length or a distance is a symbol's base plus the extra bits that follow its code.
final class Alphabet {
    /// The symbols below this one are literal bytes, and those above it are lengths.
    static final int END_OF_BLOCK = 256;

    static final int LITERAL_AND_LENGTH_SYMBOLS = 286;
    static final int DISTANCE_SYMBOLS = 30;
    static final int MIN_LENGTH = 3;
    static final int MAX_LENGTH = 258;
    static final int MAX_LENGTH_EXTRA_BITS = 5;
    static final int MAX_DISTANCE = 1 << 15;

    private static final int FIRST_LENGTH_SYMBOL = END_OF_BLOCK + 1;
    private static final int MAX_LENGTH_SYMBOL = LITERAL_AND_LENGTH_SYMBOLS - 1;

    private Alphabet() {}

    static boolean isLength(int symbol) {
        return symbol >= FIRST_LENGTH_SYMBOL && symbol <= MAX_LENGTH_SYMBOL;
    }

    /// After the first eight lengths, every four symbols take one more extra bit.
    static int lengthExtraBits(int symbol) {
        return symbol == MAX_LENGTH_SYMBOL ? 0 : Math.max(0, (symbol - FIRST_LENGTH_SYMBOL) / 4 - 1);
    }

    static int lengthBase(int symbol) {
        int extraBits = lengthExtraBits(symbol);
        return symbol == MAX_LENGTH_SYMBOL
                ? MAX_LENGTH
                : MIN_LENGTH + ((symbol - FIRST_LENGTH_SYMBOL - 4 * extraBits) << extraBits);
    }

    /// After the first four distances, every two symbols take one more extra bit.
    static int distanceExtraBits(int symbol) {
        return Math.max(0, symbol / 2 - 1);
    }

    static int distanceBase(int symbol) {
        int extraBits = distanceExtraBits(symbol);
        return 1 + ((symbol - 2 * extraBits) << extraBits);
    }
}
