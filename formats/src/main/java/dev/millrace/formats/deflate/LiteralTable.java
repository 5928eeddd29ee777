package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.Words;

/// Tells from the next few bits of a block what they hold: one or two literals, a length, or a literal and a length.
/// Whatever does not fit, and the end of the block, is [#UNKNOWN].
///
/// | Bits of an entry | Meaning |
/// | --- | --- |
/// | 0-5 | How many bits to take. Java shifts a `long` by just these six, so an entry serves as a shift count. |
/// | 6-7 | How many literals there are |
/// | 8-15 | The first literal |
/// | 16-30 | The second literal, or the length |
/// | 31 | Set unless there are only literals |
final class LiteralTable {
    private static final int BITS = 12;

    private static final int COUNT_SHIFT = 6;
    private static final int COUNT_MASK = 3;
    private static final int FIRST_SHIFT = 8;
    private static final int FIRST_MASK = 0xFF << FIRST_SHIFT;
    private static final int SECOND_SHIFT = 16;
    private static final int SECOND_MASK = 0xFF << SECOND_SHIFT;
    private static final int ONE_LITERAL = 1 << COUNT_SHIFT;
    private static final int HAS_LENGTH = Integer.MIN_VALUE;

    /// Takes no bits, and has no literals and a length of zero.
    static final int UNKNOWN = HAS_LENGTH;

    /// Enough for every literal, and every way to spell a length.
    private static final int MAX_ITEMS = 2 * Alphabet.END_OF_BLOCK + 1;

    private final int[] entries = new int[1 << BITS];

    /// An item is a literal, or a length with its extra bits. They are sorted by size, with the literals first.
    private final int[] itemWords = new int[MAX_ITEMS];

    /// What an item adds to an entry in which it comes second.
    private final int[] itemEntries = new int[MAX_ITEMS];

    /// For each size in bits, where its items start and where the literals among them end.
    private final int[] firstItems = new int[BITS + 2];
    private final int[] literalEnds = new int[BITS + 1];

    static boolean hasOnlyLiterals(int entry) {
        return entry >= 0;
    }

    /// Writes four bytes, and returns where the literals among them end.
    static int writeLiterals(int entry, byte[] window, int start) {
        Words.putInt(window, start, entry >>> FIRST_SHIFT);
        return start + ((entry >>> COUNT_SHIFT) & COUNT_MASK);
    }

    /// As [#writeLiterals], into cells of two bytes. The second literal already lies where its cell does.
    static int writeWideLiterals(int entry, byte[] window, int start) {
        Words.putInt(window, start, (entry & SECOND_MASK) | ((entry & FIRST_MASK) >>> FIRST_SHIFT));
        return start + ((entry >>> (COUNT_SHIFT - 1)) & (COUNT_MASK << 1));
    }

    static int length(int entry) {
        return (entry & ~HAS_LENGTH) >>> SECOND_SHIFT;
    }

    int[] entries() {
        return entries;
    }

    /// Grows the table a bit at a time. What was known stays true whatever the new bit is, so it is copied, and only
    /// what has exactly the new size is entered.
    void build(HuffmanCode code) {
        entries[0] = UNKNOWN;
        for (int size = 1; size <= BITS; size++) {
            System.arraycopy(entries, 0, entries, 1 << (size - 1), 1 << (size - 1));
            literalEnds[size] = enterLiterals(code, size);
            firstItems[size + 1] = enterLengths(code, size);
            for (int firstSize = 1; firstSize < size; firstSize++) {
                enterPairs(firstSize, size - firstSize);
            }
        }
    }

    private int enterLiterals(HuffmanCode code, int size) {
        int item = firstItems[size];
        int end = code.firstRank(size + 1);
        for (int rank = code.firstRank(size); rank < end && code.symbol(rank) < Alphabet.END_OF_BLOCK; rank++) {
            entries[code.word(rank)] = size + ONE_LITERAL + (code.symbol(rank) << FIRST_SHIFT);
            itemWords[item] = code.word(rank);
            itemEntries[item++] = size + ONE_LITERAL + (code.symbol(rank) << SECOND_SHIFT);
        }
        return item;
    }

    private int enterLengths(HuffmanCode code, int size) {
        int item = literalEnds[size];
        for (int wordSize = Math.max(1, size - Alphabet.MAX_LENGTH_EXTRA_BITS); wordSize <= size; wordSize++) {
            int extraBits = size - wordSize;
            int rank = code.firstRank(wordSize) + literalEnds[wordSize] - firstItems[wordSize];
            for (; rank < code.firstRank(wordSize + 1); rank++) {
                int symbol = code.symbol(rank);
                if (Alphabet.isLength(symbol) && Alphabet.lengthExtraBits(symbol) == extraBits) {
                    for (int extra = 0; extra < 1 << extraBits; extra++, item++) {
                        itemWords[item] = code.word(rank) | (extra << wordSize);
                        itemEntries[item] = HAS_LENGTH + size + ((Alphabet.lengthBase(symbol) + extra) << SECOND_SHIFT);
                        entries[itemWords[item]] = itemEntries[item];
                    }
                }
            }
        }
        return item;
    }

    private void enterPairs(int firstSize, int secondSize) {
        int start = firstItems[secondSize];
        int end = firstItems[secondSize + 1];
        for (int first = firstItems[firstSize]; first < literalEnds[firstSize] && start < end; first++) {
            enterAfter(itemWords[first], firstSize, start, end);
        }
    }

    /// Enters one literal followed by each of a range of items.
    private void enterAfter(int word, int size, int start, int end) {
        int entry = size + ONE_LITERAL + (entries[word] & FIRST_MASK);
        for (int second = start; second < end; second++) {
            entries[(word | (itemWords[second] << size)) & (entries.length - 1)] = entry + itemEntries[second];
        }
    }
}
