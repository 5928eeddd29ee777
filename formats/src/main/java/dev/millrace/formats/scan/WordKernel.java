package dev.millrace.formats.scan;

import dev.millrace.core.bytes.Words;

/// Works on eight bytes at a time, and runs anywhere. Its loops are kept simple enough for the JIT to widen by itself.
class WordKernel implements Kernel {
    /// Multiplying by this moves the high bit of each byte into the top byte, in order.
    private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

    private static final int POSITIONS_AT_ONCE = 4;

    private static final int BLOCKS_AT_ONCE = 64;
    private static final int WORDS_PER_BLOCK = BLOCK_BYTES / Long.BYTES;
    private static final ThreadLocal<Scratch> SCRATCH = ThreadLocal.withInitial(Scratch::new);

    /// The eight bits of each word: first in a word of their own, then side by side.
    private static final class Scratch {
        private final long[] wide = new long[BLOCKS_AT_ONCE * WORDS_PER_BLOCK];
        private final byte[] packed = new byte[wide.length];
    }

    WordKernel() {}

    @Override
    public boolean mark(byte[] data, int from, int blocks, byte target, long[] masks) {
        Scratch scratch = SCRATCH.get();
        long any = 0;
        for (int first = 0; first < blocks; first += BLOCKS_AT_ONCE) {
            int count = Math.min(BLOCKS_AT_ONCE, blocks - first);
            markWords(data, from + first * BLOCK_BYTES, count * WORDS_PER_BLOCK, Words.repeat(target), scratch.wide);
            pack(scratch.wide, count * WORDS_PER_BLOCK, scratch.packed);
            any |= join(scratch.packed, count, masks, first);
        }
        return any != 0;
    }

    private static void markWords(byte[] data, int from, int words, long targets, long[] wide) {
        for (int word = 0; word < words; word++) {
            long matches = Words.equalBytes(Words.getLong(data, from + word * Long.BYTES), targets);
            wide[word] = (matches * GATHER_HIGH_BITS) >>> 56;
        }
    }

    private static void pack(long[] wide, int words, byte[] packed) {
        for (int word = 0; word < words; word++) {
            packed[word] = (byte) wide[word];
        }
    }

    private static long join(byte[] packed, int blocks, long[] masks, int first) {
        long any = 0;
        for (int block = 0; block < blocks; block++) {
            long mask = Words.getLong(packed, block * WORDS_PER_BLOCK);
            masks[first + block] = mask;
            any |= mask;
        }
        return any;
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
        int index = count;
        do {
            for (int i = 0; i < POSITIONS_AT_ONCE; i++) {
                out[index + i] = origin + Long.numberOfTrailingZeros(bits);
                bits &= bits - 1;
            }
            index += POSITIONS_AT_ONCE;
        } while (bits != 0);
        return count + Long.bitCount(mask);
    }
}
