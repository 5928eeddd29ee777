package dev.millrace.formats.deflate;

import java.util.Arrays;

/// Counts the symbols of a block, chooses their Huffman words, and tells how to write each token.
///
/// | Bits of an entry | Meaning |
/// | --- | --- |
/// | 0-7 | How many bits to write, the extra ones included. An entry serves as a shift count for them. |
/// | 8-15 | How many of those are the word |
/// | 16-30 | The word |
final class CodeBook {
    private static final int SIZE_MASK = 0xFF;
    private static final int WORD_SIZE_SHIFT = 8;
    private static final int WORD_SHIFT = 16;

    private final WordLengths chooser = new WordLengths();
    private final HuffmanCode code = new HuffmanCode(Tokens.SYMBOLS);
    private final int[] counts = new int[Tokens.TABLE_LENGTH];
    private final int[] entries = new int[Tokens.TABLE_LENGTH];
    private final byte[] lengths = new byte[Tokens.SYMBOLS];

    /// The size in bits of an entry, or of the sum of two.
    static int size(int entry) {
        return entry & SIZE_MASK;
    }

    /// The bits of a token, whose entry this is.
    static int bits(int entry, int token) {
        return (entry >>> WORD_SHIFT) | (Tokens.extra(token) << (entry >>> WORD_SIZE_SHIFT));
    }

    int[] entries() {
        return entries;
    }

    int wordLength(int symbol) {
        return lengths[symbol];
    }

    void clearCounts() {
        Arrays.fill(counts, 0);
    }

    void count(int token) {
        counts[Tokens.symbolIn(counts, token)]++;
    }

    /// Makes one code of the symbols from `start` to `end`, and returns how many bits their counted tokens take in it.
    int chooseCode(int start, int end, int maxBits) {
        chooser.choose(counts, start, end, maxBits, lengths);
        code.assign(lengths, start, end - start);
        int total = 0;
        for (int rank = 0; rank < code.firstRank(maxBits + 1); rank++) {
            int symbol = start + code.symbol(rank);
            int size = lengths[symbol] + Tokens.extraBits(symbol);
            entries[symbol] = size | (lengths[symbol] << WORD_SIZE_SHIFT) | (code.word(rank) << WORD_SHIFT);
            total += size * counts[symbol];
        }
        return total;
    }
}
