package dev.millrace.formats.deflate;

import java.io.IOException;
import java.util.Arrays;

/// A canonical Huffman code: the words of one length are consecutive numbers, given to their symbols in order.
/// Symbols are ranked by word, so the shortest come first.
final class HuffmanCode {
    static final int MAX_BITS = 15;

    private final int[] symbols;
    private final int[] words;

    /// For each length, how many words are shorter.
    private final int[] firstRanks = new int[MAX_BITS + 2];

    private final int[] firstWords = new int[MAX_BITS + 2];
    private final int[] nextRanks = new int[MAX_BITS + 2];

    HuffmanCode(int maxSymbols) {
        this.symbols = new int[maxSymbols];
        this.words = new int[maxSymbols];
    }

    /// Takes the word length of each symbol, with zero for one that is not used.
    ///
    /// Returns whether every string of bits starts with exactly one word.
    boolean assign(byte[] lengths, int start, int count) {
        countLengths(lengths, start, count);
        for (int symbol = 0; symbol < count; symbol++) {
            int length = lengths[start + symbol];
            if (length > 0) {
                int rank = nextRanks[length]++;
                symbols[rank] = symbol;
                words[rank] =
                        Integer.reverse(firstWords[length] + rank - firstRanks[length]) >>> (Integer.SIZE - length);
            }
        }
        return firstWords[MAX_BITS + 1] == 2 << MAX_BITS;
    }

    private void countLengths(byte[] lengths, int start, int count) {
        int[] counts = nextRanks;
        Arrays.fill(counts, 0);
        for (int i = start; i < start + count; i++) {
            counts[lengths[i]]++;
        }
        for (int length = 1; length <= MAX_BITS; length++) {
            firstRanks[length + 1] = firstRanks[length] + counts[length];
            firstWords[length + 1] = (firstWords[length] + counts[length]) << 1;
            nextRanks[length] = firstRanks[length];
        }
    }

    /// Whether there is no word, or just one of one bit: the only incomplete codes that deflate allows.
    boolean isTrivial() {
        int count = firstRank(MAX_BITS + 1);
        return count <= 1 && count == firstRank(2);
    }

    /// The words of this length have the ranks from here to the first rank of the next.
    int firstRank(int length) {
        return firstRanks[length];
    }

    int symbol(int rank) {
        return symbols[rank];
    }

    /// A word as it lies in the stream, with its first bit lowest.
    int word(int rank) {
        return words[rank];
    }

    /// Takes one word, and returns its symbol, which must be below `symbolLimit`.
    int read(BitInput in, int symbolLimit) throws IOException {
        int firstBitHighest = Integer.reverse((int) in.peek());
        for (int length = 1; length <= MAX_BITS; length++) {
            int rank = firstRanks[length] + (firstBitHighest >>> (Integer.SIZE - length)) - firstWords[length];
            if (rank < firstRanks[length + 1]) {
                in.skip(length);
                if (symbols[rank] < symbolLimit) {
                    return symbols[rank];
                }
                throw new DeflateException("it uses a reserved symbol");
            }
        }
        in.skip(1);
        throw new DeflateException("it uses a code word that stands for nothing");
    }
}
