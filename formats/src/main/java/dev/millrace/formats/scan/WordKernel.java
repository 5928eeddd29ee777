package dev.millrace.formats.scan;

import dev.millrace.core.bytes.Words;

/// Works on eight bytes at a time, and runs anywhere. Its loops are kept simple enough for the JIT to widen by itself.
class WordKernel implements Kernel {
    /// Multiplying by this moves the high bit of each byte into the top byte, in order.
    private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

    private static final int GROUP = 4;
    private static final int SAMPLED_BLOCKS = 32;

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

    /// Writing a few positions too many is cheaper than a loop whose length the processor cannot predict. So every
    /// block gets as many as nearly all of these need, on branches that go the same way throughout the call.
    @Override
    public int positions(long[] masks, int blocks, int origin, int[] out, int count) {
        int usual = usualCount(masks, blocks);
        int total = count;
        for (int block = 0; block < blocks; block++) {
            int start = origin + block * BLOCK_BYTES;
            int index = total;
            long bits = masks[block];
            total += Long.bitCount(bits);
            bits = takeGroup(bits, start, out, index);
            if (usual > GROUP) {
                index += GROUP;
                bits = takeGroup(bits, start, out, index);
            }
            if (usual > 2 * GROUP) {
                index += GROUP;
                bits = takeGroup(bits, start, out, index);
            }
            while (bits != 0) {
                index += GROUP;
                bits = takeGroup(bits, start, out, index);
            }
        }
        return total;
    }

    /// A quarter more than the mean number of bits in the first masks.
    private static int usualCount(long[] masks, int blocks) {
        int sampled = Math.min(blocks, SAMPLED_BLOCKS);
        int bits = 0;
        for (int block = 0; block < sampled; block++) {
            bits += Long.bitCount(masks[block]);
        }
        return Math.ceilDiv(5 * bits, 4 * Math.max(1, sampled));
    }

    /// Writes the positions of the lowest [#GROUP] bits, or garbage where there are fewer, and returns the rest.
    private static long takeGroup(long mask, int origin, int[] out, int index) {
        long bits = mask;
        for (int i = 0; i < GROUP; i++) {
            out[index + i] = origin + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
        }
        return bits;
    }
}
