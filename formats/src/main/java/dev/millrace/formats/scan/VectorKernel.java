package dev.millrace.formats.scan;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/// Compares as many bytes at once as the processor can. Only [Kernels] may name this class, since loading it needs
/// the incubating vector module. Vectors never leave the method that makes them, or they would become heap objects.
class VectorKernel extends WordKernel {
    private static final VectorSpecies<Byte> BYTES =
            ByteVector.SPECIES_PREFERRED.length() > BLOCK_BYTES ? ByteVector.SPECIES_512 : ByteVector.SPECIES_PREFERRED;

    static boolean spansBlock() {
        return BYTES.length() == BLOCK_BYTES;
    }

    @Override
    public boolean mark(byte[] data, int from, int blocks, byte target, long[] masks) {
        long any = 0;
        for (int block = 0; block < blocks; block++) {
            long mask = 0;
            for (int shift = 0; shift < BLOCK_BYTES; shift += BYTES.length()) {
                mask |= ByteVector.fromArray(BYTES, data, from + block * BLOCK_BYTES + shift)
                                .eq(target)
                                .toLong()
                        << shift;
            }
            masks[block] = mask;
            any |= mask;
        }
        return any != 0;
    }
}
