package dev.millrace.formats.deflate;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import dev.millrace.core.bytes.ByteOutput;
import java.io.IOException;

/// The levels above 1. libdeflate cannot flush, so its streams are opened afterwards.
final class LibdeflateRuns implements RunCompressor {
    private final LibdeflateCompressor compressor;
    private final StreamOpener opener = new StreamOpener();

    LibdeflateRuns(int level) {
        this.compressor = NativeCode.open("libdeflate", () -> new LibdeflateCompressor(level));
    }

    @Override
    public void compress(ByteOutput piece, ByteOutput out) {
        int start = out.size();
        int room = compressor.deflateCompressBound(piece.size());
        int length = compressor.deflateCompress(piece.array(), 0, piece.size(), out.reserve(room), start, room);
        if (length <= 0) {
            throw new IllegalStateException("libdeflate ran out of the room that it asked for");
        }
        out.setSize(start + length);
        try {
            opener.open(out, start);
        } catch (IOException e) {
            throw new IllegalStateException("libdeflate wrote a stream that cannot be read", e);
        }
    }

    @Override
    public void close() {
        compressor.close();
    }
}
