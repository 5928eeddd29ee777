package dev.millrace.formats.deflate;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/// Reads the headers of blocks, and holds what the latest one says. It accepts what zlib accepts.
final class BlockHeader {
    static final int STORED = 0;
    static final int FIXED = 1;
    static final int DYNAMIC = 2;
    static final int STORED_LENGTH_MASK = 0xFFFF;

    /// The fixed codes are completed by two reserved symbols each.
    private static final int FIXED_LITERALS = Alphabet.LITERAL_AND_LENGTH_SYMBOLS + 2;

    private static final int FIXED_DISTANCES = Alphabet.DISTANCE_SYMBOLS + 2;

    /// The order in which a header gives the word lengths of the code that spells the other codes' word lengths.
    static final List<Integer> SPELLING_ORDER =
            List.of(16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15);

    private static final int REPEAT_PREVIOUS = 16;
    private static final int FEW_ZEROS = 17;
    private static final int MANY_ZEROS = 18;

    /// Each word takes up a part of this, which halves with every bit of its length.
    private static final int WHOLE_CODE = 1 << HuffmanCode.MAX_BITS;

    private static final String IMPOSSIBLE_CODE = "a block has an impossible code";

    private final HuffmanCode spelling = new HuffmanCode(SPELLING_ORDER.size());
    private final HuffmanCode literals = new HuffmanCode(FIXED_LITERALS);
    private final HuffmanCode distances = new HuffmanCode(FIXED_DISTANCES);
    private final byte[] lengths = new byte[FIXED_LITERALS + FIXED_DISTANCES];
    private boolean last;
    private int type;
    private int storedBytes;
    private boolean fixedCodes;
    private boolean newCodes;

    void read(BitInput in) throws IOException {
        last = in.read(1) == 1;
        type = in.read(2);
        switch (type) {
            case STORED -> readStoredLength(in);
            case FIXED -> assignFixedCodes();
            case DYNAMIC -> readCodes(in);
            default -> throw new DeflateException("it has a block of an unknown type");
        }
    }

    boolean isFinal() {
        return last;
    }

    boolean isStored() {
        return type == STORED;
    }

    /// The length of a stored block.
    int storedBytes() {
        return storedBytes;
    }

    /// False if this block and the last one with codes are both fixed, as is usual when a writer flushes each line.
    boolean hasNewCodes() {
        return newCodes;
    }

    /// The code of literals, lengths and the end of a block that is not stored.
    HuffmanCode literals() {
        return literals;
    }

    HuffmanCode distances() {
        return distances;
    }

    private void readStoredLength(BitInput in) throws IOException {
        in.skipToByte();
        storedBytes = in.read(Short.SIZE);
        check(
                (storedBytes ^ in.read(Short.SIZE)) == STORED_LENGTH_MASK,
                "a stored block's length does not match its complement");
    }

    /// RFC 1951, section 3.2.6.
    private void assignFixedCodes() {
        newCodes = !fixedCodes;
        if (fixedCodes) {
            return;
        }
        fixedCodes = true;
        Arrays.fill(lengths, 0, FIXED_LITERALS, (byte) 8);
        Arrays.fill(lengths, 144, 256, (byte) 9);
        Arrays.fill(lengths, 256, 280, (byte) 7);
        Arrays.fill(lengths, FIXED_LITERALS, lengths.length, (byte) 5);
        literals.assign(lengths, 0, FIXED_LITERALS);
        distances.assign(lengths, FIXED_LITERALS, FIXED_DISTANCES);
    }

    /// RFC 1951, section 3.2.7.
    private void readCodes(BitInput in) throws IOException {
        newCodes = true;
        fixedCodes = false;
        int literalCount = in.read(5) + 257;
        int distanceCount = in.read(5) + 1;
        int spellingCount = in.read(4) + 4;
        check(
                literalCount <= Alphabet.LITERAL_AND_LENGTH_SYMBOLS && distanceCount <= Alphabet.DISTANCE_SYMBOLS,
                "a block has too many symbols");
        for (int i = 0; i < SPELLING_ORDER.size(); i++) {
            lengths[SPELLING_ORDER.get(i)] = (byte) (i < spellingCount ? in.read(3) : 0);
        }
        check(spelling.assign(lengths, 0, SPELLING_ORDER.size()), "a block has an impossible code for its header");
        int total = literalCount + distanceCount;
        int known = 0;
        int room = WHOLE_CODE;
        while (known < total) {
            int start = known;
            known = readLengths(in, known, total);
            if (known <= literalCount && lengths[start] > 0) {
                // Bits that only look like a header seldom get far, which keeps the search for one cheap.
                room -= (known - start) * (WHOLE_CODE >>> lengths[start]);
                check(room >= 0, IMPOSSIBLE_CODE);
            }
        }
        check(lengths[Alphabet.END_OF_BLOCK] > 0, "a block has no code word for its end");
        check(literals.assign(lengths, 0, literalCount) || literals.isTrivial(), IMPOSSIBLE_CODE);
        check(
                distances.assign(lengths, literalCount, distanceCount) || distances.isTrivial(),
                "a block has an impossible code for distances");
    }

    /// Reads one word length or one run of them, and returns how many are then known.
    private int readLengths(BitInput in, int known, int total) throws IOException {
        int symbol = spelling.read(in, SPELLING_ORDER.size());
        if (symbol < REPEAT_PREVIOUS) {
            lengths[known] = (byte) symbol;
            return known + 1;
        }
        int end = known
                + switch (symbol) {
                    case FEW_ZEROS -> 3 + in.read(3);
                    case MANY_ZEROS -> 11 + in.read(7);
                    default -> 3 + in.read(2);
                };
        check(end <= total && (known > 0 || symbol != REPEAT_PREVIOUS), "a block's header has an impossible run");
        Arrays.fill(lengths, known, end, symbol == REPEAT_PREVIOUS ? lengths[known - 1] : 0);
        return end;
    }

    private static void check(boolean holds, String problem) throws DeflateException {
        if (!holds) {
            throw new DeflateException(problem);
        }
    }
}
