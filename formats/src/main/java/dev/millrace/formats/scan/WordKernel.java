package dev.millrace.formats.scan;

import dev.millrace.core.bytes.Words;

/// Works eight bytes at a time in ordinary registers. It needs no warm-up to speak of, and runs anywhere.
public class WordKernel implements Kernel {
    /// Multiplying by this moves the high bit of each byte into the top byte, in order.
    private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

    private static final int POSITIONS_AT_ONCE = 4;

    public WordKernel() {}

    @Override
    public boolean mark(byte[] data, int from, int blocks, byte target, long[] masks) {
        long targets = Words.repeat(target);
        long any = 0;
        for (int block = 0; block < blocks; block++) {
            masks[block] = markBlock(data, from + block * BLOCK_BYTES, targets);
            any |= masks[block];
        }
        return any != 0;
    }

    private static long markBlock(byte[] data, int from, long targets) {
        long mask = 0;
        for (int shift = 0; shift < BLOCK_BYTES; shift += Long.BYTES) {
            long matches = Words.equalBytes(Words.getLong(data, from + shift), targets);
            mask |= ((matches * GATHER_HIGH_BITS) >>> 56) << shift;
        }
        return mask;
    }

    @Override
    public int positions(long[] masks, int blocks, int origin, int[] out, int count) {
        int total = count;
        for (int block = 0; block < blocks; block++) {
            total = blockPositions(masks[block], origin + block * BLOCK_BYTES, out, total);
        }
        return total;
    }

    /// Writing a few positions too many is cheaper than a loop whose length the processor cannot predict.
    private static int blockPositions(long mask, int origin, int[] out, int count) {
        long bits = mask;
        for (int index = count; bits != 0; index += POSITIONS_AT_ONCE) {
            for (int i = 0; i < POSITIONS_AT_ONCE; i++) {
                out[index + i] = origin + Long.numberOfTrailingZeros(bits);
                bits &= bits - 1;
            }
        }
        return count + Long.bitCount(mask);
    }
}
