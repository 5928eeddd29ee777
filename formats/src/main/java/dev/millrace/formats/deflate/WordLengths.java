package dev.millrace.formats.deflate;

import java.util.Arrays;

/// Chooses the word lengths of a Huffman code from how often each symbol occurs.
final class WordLengths {
    private final long[] leaves = new long[Tokens.SYMBOLS];
    private final int[] weights = new int[2 * Tokens.SYMBOLS];
    private final int[] parents = new int[2 * Tokens.SYMBOLS];
    private final int[] depths = new int[2 * Tokens.SYMBOLS];

    /// Sets the lengths of the symbols from `start` to `end`. The code is complete, so it has at least two words.
    void choose(int[] counts, int start, int end, int maxBits, byte[] lengths) {
        int used = sortLeaves(counts, start, end);
        // Raising the rarest symbols' weights flattens the tree, and costs next to nothing.
        int leastWeight = 1;
        while (buildTree(used, leastWeight) > maxBits) {
            leastWeight *= 2;
        }
        Arrays.fill(lengths, start, end, (byte) 0);
        for (int leaf = 0; leaf < used; leaf++) {
            lengths[(int) leaves[leaf]] = (byte) depths[leaf];
        }
    }

    /// A leaf is its count above its symbol. Returns how many there are.
    private int sortLeaves(int[] counts, int start, int end) {
        int used = 0;
        for (int symbol = start; symbol < end; symbol++) {
            if (counts[symbol] > 0 || used + (end - symbol) <= 2) {
                leaves[used++] = ((long) counts[symbol] << Integer.SIZE) | symbol;
            }
        }
        Arrays.sort(leaves, 0, used);
        return used;
    }

    /// Joins the two lightest nodes until one is left, and returns the greatest depth. Inner nodes are made in order
    /// of weight, so the lightest is always the next leaf or the next inner node.
    private int buildTree(int used, int leastWeight) {
        for (int leaf = 0; leaf < used; leaf++) {
            weights[leaf] = Math.max(leastWeight, (int) (leaves[leaf] >>> Integer.SIZE));
        }
        int root = 2 * used - 2;
        int nextLeaf = 0;
        int nextInner = used;
        for (int node = used; node <= root; node++) {
            weights[node] = 0;
            for (int side = 0; side < 2; side++) {
                boolean takesLeaf = nextLeaf < used && (nextInner == node || weights[nextLeaf] <= weights[nextInner]);
                int child = takesLeaf ? nextLeaf++ : nextInner++;
                weights[node] += weights[child];
                parents[child] = node;
            }
        }
        depths[root] = 0;
        for (int node = root - 1; node >= 0; node--) {
            depths[node] = depths[parents[node]] + 1;
        }
        return depths[0];
    }
}
