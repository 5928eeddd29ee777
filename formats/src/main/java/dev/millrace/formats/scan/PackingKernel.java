package dev.millrace.formats.scan;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Also turns masks into positions with vectors, by packing the numbers of the selected bytes together. That is one
/// instruction with AVX-512 VBMI2, and far slower than words without it.
final class PackingKernel extends VectorKernel {
    private static final int POSITIONS_AT_ONCE = 16;
    private static final long AFTER_FIRST_POSITIONS = -1L << POSITIONS_AT_ONCE;
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_512;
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
            int start = origin + block * BLOCK_BYTES;
            int index = total;
            total += Long.bitCount(masks[block]);
            ByteVector numbers =
                    ByteVector.fromArray(BYTES, BYTE_NUMBERS, 0).compress(VectorMask.fromLong(BYTES, masks[block]));
            while (true) {
                numbers.convertShape(VectorOperators.B2I, IntVector.SPECIES_512, 0)
                        .reinterpretAsInts()
                        .add(start)
                        .intoArray(out, index);
                index += POSITIONS_AT_ONCE;
                if (index >= total) {
                    break;
                }
                numbers = numbers.compress(VectorMask.fromLong(BYTES, AFTER_FIRST_POSITIONS));
            }
        }
        return total;
    }
}
