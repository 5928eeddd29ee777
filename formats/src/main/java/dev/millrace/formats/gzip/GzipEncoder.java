package dev.millrace.formats.gzip;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.Codec;

/// Compresses each piece into one member, with libdeflate.
final class GzipEncoder implements Codec.Encoder {
    private final LibdeflateCompressor compressor;

    GzipEncoder(int level) {
        this.compressor = new LibdeflateCompressor(level);
    }

    @Override
    public void encode(ByteOutput piece, boolean first, ByteOutput out) {
        int room = compressor.gzipCompressBound(piece.size());
        int length = compressor.gzipCompress(piece.array(), 0, piece.size(), out.reserve(room), out.size(), room);
        if (length <= 0) {
            throw new IllegalStateException("libdeflate ran out of the room that it asked for");
        }
        out.setSize(out.size() + length);
    }

    @Override
    public void close() {
        compressor.close();
    }
}
