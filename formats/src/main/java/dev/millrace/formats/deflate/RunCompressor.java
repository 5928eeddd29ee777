package dev.millrace.formats.deflate;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import dev.millrace.core.bytes.ByteOutput;
import java.io.IOException;

/// Compresses pieces into runs of blocks that may be joined in any order, and then ended by [#finish].
/// libdeflate cannot flush, so its streams are opened afterwards. One thread at a time uses it.
public final class RunCompressor implements AutoCloseable {
    /// A final block in the fixed code that holds only its end.
    private static final byte[] EMPTY_FINAL_BLOCK = {3, 0};

    private final LibdeflateCompressor compressor;
    private final StreamOpener opener = new StreamOpener();

    public RunCompressor(int level) {
        this.compressor = new LibdeflateCompressor(level);
    }

    /// Appends what makes a whole stream of the runs before it.
    public static void finish(ByteOutput out) {
        out.write(EMPTY_FINAL_BLOCK);
    }

    /// Appends the run for `piece`.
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
