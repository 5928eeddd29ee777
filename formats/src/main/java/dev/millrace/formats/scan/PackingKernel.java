package dev.millrace.formats.scan;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/// Also turns masks into positions with vectors, by packing the numbers of the selected bytes together. That is one
/// instruction with AVX-512 VBMI2, and far slower than words without it.
final class PackingKernel extends VectorKernel {
    private static final int POSITIONS_AT_ONCE = 16;
    private static final byte[] BYTE_NUMBERS = new byte[BLOCK_BYTES];

    static {
        for (int i = 0; i < BLOCK_BYTES; i++) {
            BYTE_NUMBERS[i] = (byte) i;
        }
    }

    @Override
    public int positions(long[] masks, int blocks, int origin, int[] out, int count) {
        int total = count;
        for (int block = 0; block < blocks; block++) {
            long bits = masks[block];
            int index = total;
            total += Long.bitCount(bits);
            do {
                ByteVector.fromArray(ByteVector.SPECIES_512, BYTE_NUMBERS, 0)
                        .compress(VectorMask.fromLong(ByteVector.SPECIES_512, bits))
                        .convertShape(VectorOperators.B2I, IntVector.SPECIES_512, 0)
                        .reinterpretAsInts()
                        .add(origin + block * BLOCK_BYTES)
                        .intoArray(out, index);
                index += POSITIONS_AT_ONCE;
                bits = Long.expand(-1L << POSITIONS_AT_ONCE, bits); // Clears the sixteen lowest set bits.
            } while (bits != 0);
        }
        return total;
    }
}
