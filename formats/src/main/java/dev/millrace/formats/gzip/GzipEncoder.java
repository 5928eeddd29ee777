package dev.millrace.formats.gzip;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.Codec;
import dev.millrace.formats.deflate.RunCompressor;

/// Compresses each piece into a run of deflate blocks, for a [GzipEnvelope] to join.
final class GzipEncoder implements Codec.Encoder {
    private final RunCompressor compressor;

    GzipEncoder(int level) {
        this.compressor = RunCompressor.of(level);
    }

    @Override
    public void encode(ByteOutput piece, boolean first, ByteOutput out) {
        compressor.compress(piece, out);
    }

    @Override
    public long summarize(ByteOutput piece) {
        return GzipEnvelope.summarize(piece);
    }

    @Override
    public void close() {
        compressor.close();
    }
}
