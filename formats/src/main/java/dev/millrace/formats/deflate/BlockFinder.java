package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.Words;

/// Finds the bits at which a block with codes of its own may start, by the first fields of its header. About one place
/// in two thousand passes by chance, so [BlockHeader] has the last word. Other blocks have too little to go by.
final class BlockFinder {
    /// How many bytes a look at one place may read.
    private static final int REACH_BYTES = 3 * Long.BYTES;

    /// So many places have their first fields in one word.
    private static final int STEP_BYTES = 6;

    private static final long STEP_MASK = (1L << (STEP_BYTES * Byte.SIZE)) - 1;

    private static final int LITERAL_COUNT_SHIFT = 3;
    private static final int DISTANCE_COUNT_SHIFT = 8;
    private static final int SPELLING_COUNT_SHIFT = 13;
    private static final int SPELLING_SHIFT = 17;
    private static final int SPELLING_COUNT_MASK = 15;
    private static final int FEWEST_SPELLINGS = 4;
    private static final int LENGTH_BITS = 3;
    private static final int LENGTH_MASK = (1 << LENGTH_BITS) - 1;
    private static final int GROUP_BITS = 4 * LENGTH_BITS;

    /// A word takes up a part of this, which halves with every bit of its length. A code must take up all.
    private static final int WHOLE_CODE = 1 << LENGTH_MASK;

    /// What each group of four word lengths takes up.
    private static final short[] PARTS = parts();

    private BlockFinder() {}

    private static short[] parts() {
        short[] parts = new short[1 << GROUP_BITS];
        for (int group = 1; group < parts.length; group++) {
            int length = group & LENGTH_MASK;
            parts[group] = (short) (parts[group >>> LENGTH_BITS] + (length == 0 ? 0 : WHOLE_CODE >>> length));
        }
        return parts;
    }

    /// Returns the first such bit from `start` on and before `end`, or else `end`.
    ///
    /// @param size how many bytes of `data` may be read
    static int find(byte[] data, int size, int start, int end) {
        long wanted = -1L << (start % Byte.SIZE);
        int endIndex = Math.min(Math.ceilDiv(end, Byte.SIZE), size - REACH_BYTES);
        for (int index = start / Byte.SIZE; index < endIndex; index += STEP_BYTES) {
            int found = findInStep(data, index, wanted);
            if (found >= 0) {
                return Math.min(found, end);
            }
            wanted = -1L;
        }
        return end;
    }

    /// A final block is looked for only at the start of a byte, where it is if it is its stream's only one.
    private static int findInStep(byte[] data, int index, long wanted) {
        long word = Words.getLong(data, index);
        long dynamic = (~word | Words.EACH_BYTE) & ~(word >>> 1) & (word >>> 2);
        // A count of five bits is out of range if its upper four are set.
        long tooMany = (word >>> 1) & (word >>> 2) & (word >>> 3) & (word >>> 4);
        long places = dynamic & ~(tooMany >>> LITERAL_COUNT_SHIFT) & ~(tooMany >>> DISTANCE_COUNT_SHIFT);
        for (places &= wanted & STEP_MASK; places != 0; places &= places - 1) {
            int position = index * Byte.SIZE + Long.numberOfTrailingZeros(places);
            if (hasWholeSpelling(data, position)) {
                return position;
            }
        }
        return -1;
    }

    private static boolean hasWholeSpelling(byte[] data, int position) {
        int count = FEWEST_SPELLINGS + ((int) bitsAt(data, position + SPELLING_COUNT_SHIFT) & SPELLING_COUNT_MASK);
        long lengths = bitsAt(data, position + SPELLING_SHIFT) & ~(-1L << (count * LENGTH_BITS));
        int taken = part(lengths, 0) + part(lengths, 1) + part(lengths, 2) + part(lengths, 3) + part(lengths, 4);
        return taken == WHOLE_CODE;
    }

    private static int part(long lengths, int group) {
        return PARTS[(int) (lengths >>> (group * GROUP_BITS)) & (PARTS.length - 1)];
    }

    private static long bitsAt(byte[] data, int position) {
        return Words.getLong(data, position >>> 3) >>> (position & (Byte.SIZE - 1));
    }
}
