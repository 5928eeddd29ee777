package dev.millrace.formats.scan;

import java.util.Arrays;

/// Gets a kernel compiled, and times it, on as little work as will do.
final class Trial {
    /// Takes every branch that real input will, so that the compiled code stays valid.
    private static final int[] MATCHES_PER_BLOCK = {20, 0, 9, 5, 12, 7, 1, 10};

    private static final int FIRST_BLOCKS = 2;
    private static final long COMPILED_NANOS = 1000;

    private static final int BLOCKS = 16;

    /// The JIT counts calls, however little they do. Real work would make the vector library's slow stand-ins hot, and
    /// compiling those takes far longer than the kernel that replaces them.
    private static final int EMPTY_CALLS = 1500;

    private final byte[] sample = new byte[BLOCKS * Kernel.BLOCK_BYTES];
    private final long[] masks = new long[BLOCKS];
    private final int[] positions = new int[sample.length];

    Trial() {
        for (int block = 0; block < BLOCKS; block++) {
            int start = block * Kernel.BLOCK_BYTES;
            Arrays.fill(sample, start, start + MATCHES_PER_BLOCK[block % MATCHES_PER_BLOCK.length], (byte) 1);
        }
    }

    /// Returns the time for the whole sample, or one far too long while the kernel is plainly not compiled.
    long time(Kernel kernel) {
        for (int call = 0; call < EMPTY_CALLS; call++) {
            run(kernel, 0);
        }
        long glance = nanos(kernel, FIRST_BLOCKS);
        if (glance > COMPILED_NANOS) {
            return Long.MAX_VALUE;
        }
        long first = nanos(kernel, BLOCKS);
        return Math.min(first, nanos(kernel, BLOCKS));
    }

    private long nanos(Kernel kernel, int blocks) {
        long start = System.nanoTime();
        run(kernel, blocks);
        return System.nanoTime() - start;
    }

    private void run(Kernel kernel, int blocks) {
        kernel.mark(sample, 0, blocks, (byte) 1, masks);
        kernel.positions(masks, blocks, 0, positions, 0);
    }
}
