package dev.millrace.formats.block;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/// Writes raw Snappy. Its native code trusts the ranges that it is given, so they are checked here.
final class SnappyBlocks implements BlockCompressor {
    SnappyBlocks() {
        try {
            var _ = Snappy.maxCompressedLength(0);
        } catch (SnappyError e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    @Override
    public int compress(byte[] data, int offset, int length, byte[] target, int at) {
        Objects.checkFromIndexSize(offset, length, data.length);
        Objects.checkFromIndexSize(at, bound(length), target.length);
        try {
            return Snappy.compress(data, offset, length, target, at);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public int bound(int length) {
        return Snappy.maxCompressedLength(length);
    }

    @Override
    public void close() {}
}
