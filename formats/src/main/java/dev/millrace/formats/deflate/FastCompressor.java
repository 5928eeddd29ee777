package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.ByteOutput;

/// Level 1. It ends its own runs, so it is spared the pass that [LibdeflateRuns] needs.
final class FastCompressor implements RunCompressor {
    private final MatchFinder finder = new MatchFinder();
    private final BlockWriter writer = new BlockWriter();

    @Override
    public void compress(ByteOutput piece, ByteOutput out) {
        var bits = new BitOutput(out);
        int end = 0;
        while (end < piece.size()) {
            int start = end;
            end = finder.findBlock(piece, start);
            if (writer.chooseCodes(finder.tokens(), finder.count()) < end - start) {
                writer.writeCoded(finder.tokens(), finder.count(), bits);
            } else {
                BlockWriter.writeStored(piece.array(), start, end - start, bits);
            }
        }
        BlockWriter.endRun(bits);
    }
}
