package dev.millrace.formats.deflate;

/// Tells from the next few bits of a block which distance they start.
///
/// | Bits of an entry | Meaning |
/// | --- | --- |
/// | 0-7 | How many bits to take, the extra ones included |
/// | 8-13 | How many of those are the code word |
/// | 14-30 | The base |
final class DistanceTable {
    private static final int BITS = 9;

    private static final int WORD_SIZE_SHIFT = 8;
    private static final int BASE_SHIFT = 14;

    /// For a word that does not fit or is reserved. It takes no bits, and its distance reaches before any window
    /// of plain bytes.
    static final int UNKNOWN = Integer.MAX_VALUE >>> BASE_SHIFT << BASE_SHIFT;

    private final int[] entries = new int[1 << BITS];

    /// The distance that `bits`, whose entry this is, start with.
    static int distance(int entry, long bits) {
        long taken = bits & ~(-1L << entry);
        return (entry >>> BASE_SHIFT) + (int) (taken >>> (entry >>> WORD_SIZE_SHIFT));
    }

    int[] entries() {
        return entries;
    }

    /// Grows the table as [LiteralTable#build] does.
    void build(HuffmanCode code) {
        entries[0] = UNKNOWN;
        for (int size = 1; size <= BITS; size++) {
            System.arraycopy(entries, 0, entries, 1 << (size - 1), 1 << (size - 1));
            for (int rank = code.firstRank(size); rank < code.firstRank(size + 1); rank++) {
                int symbol = code.symbol(rank);
                if (symbol < Alphabet.DISTANCE_SYMBOLS) {
                    entries[code.word(rank)] = (size + Alphabet.distanceExtraBits(symbol))
                            | (size << WORD_SIZE_SHIFT)
                            | (Alphabet.distanceBase(symbol) << BASE_SHIFT);
                }
            }
        }
    }
}
