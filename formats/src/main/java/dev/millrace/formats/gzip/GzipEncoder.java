package dev.millrace.formats.gzip;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.Codec;
import java.util.zip.Deflater;

/// Compresses each piece into deflate blocks that end at a byte's end, and of which none is final.
final class GzipEncoder implements Codec.Encoder {
    private static final int STEP_BYTES = 1 << 16;

    private final Deflater deflater;

    GzipEncoder(int level) {
        this.deflater = new Deflater(level, true);
    }

    @Override
    public void encode(ByteOutput piece, boolean first, ByteOutput out) {
        deflater.reset();
        deflater.setInput(piece.array(), 0, piece.size());
        int length;
        do {
            length = deflater.deflate(out.reserve(STEP_BYTES), out.size(), STEP_BYTES, Deflater.SYNC_FLUSH);
            out.setSize(out.size() + length);
        } while (length == STEP_BYTES);
    }

    @Override
    public long summarize(ByteOutput piece) {
        return GzipEnvelope.summarize(piece);
    }

    @Override
    public void close() {
        deflater.end();
    }
}
