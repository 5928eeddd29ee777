package dev.millrace.formats.deflate;

/// A token is one symbol of either alphabet with the value of its extra bits, so that all are written alike.
/// The symbol is in the low bits, with the distance symbols numbered after the others.
final class Tokens {
    static final int FIRST_DISTANCE = Alphabet.LITERAL_AND_LENGTH_SYMBOLS;
    static final int SYMBOLS = FIRST_DISTANCE + Alphabet.DISTANCE_SYMBOLS;

    private static final int SYMBOL_BITS = 9;

    /// The length of a table that [#symbolIn] indexes.
    static final int TABLE_LENGTH = 1 << SYMBOL_BITS;

    /// Takes no bits. It fills up a pair.
    static final int NOTHING = TABLE_LENGTH - 1;

    private static final int[] LENGTHS = lengthTokens();

    private Tokens() {}

    private static int[] lengthTokens() {
        int[] tokens = new int[Alphabet.MAX_LENGTH + 1];
        for (int symbol = Alphabet.END_OF_BLOCK + 1; symbol < FIRST_DISTANCE; symbol++) {
            for (int extra = 0; extra < 1 << Alphabet.lengthExtraBits(symbol); extra++) {
                tokens[Alphabet.lengthBase(symbol) + extra] = of(symbol, extra);
            }
        }
        return tokens;
    }

    private static int of(int symbol, int extra) {
        return symbol | (extra << SYMBOL_BITS);
    }

    static int ofLiteral(byte value) {
        return value & 0xFF;
    }

    static int ofLength(int length) {
        return LENGTHS[length];
    }

    /// The two highest bits of `distance - 1` and their place make the symbol, and the bits below them are extra.
    static int ofDistance(int distance) {
        int offset = distance - 1;
        int extraBits = Integer.SIZE - 2 - Integer.numberOfLeadingZeros(offset | 2);
        return of(FIRST_DISTANCE + 2 * extraBits + (offset >>> extraBits), offset & ((1 << extraBits) - 1));
    }

    /// Masking by the table's own length spares a bounds check.
    static int symbolIn(int[] table, int token) {
        return token & (table.length - 1);
    }

    static int extra(int token) {
        return token >>> SYMBOL_BITS;
    }

    static int extraBits(int symbol) {
        return symbol < FIRST_DISTANCE
                ? Alphabet.lengthExtraBits(symbol)
                : Alphabet.distanceExtraBits(symbol - FIRST_DISTANCE);
    }
}
