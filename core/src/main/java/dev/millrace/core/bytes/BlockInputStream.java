package dev.millrace.core.bytes;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/// A stream that is read in blocks. Subclasses supply the one method that matters.
public abstract class BlockInputStream extends InputStream {
    protected BlockInputStream() {}

    /// Reads 1 to `limit` bytes, or returns -1 at the end. `limit` is positive.
    protected abstract int readSome(byte[] target, int start, int limit) throws IOException;

    @Override
    public final int read(byte[] target, int start, int limit) throws IOException {
        Objects.checkFromIndexSize(start, limit, target.length);
        return limit == 0 ? 0 : readSome(target, start, limit);
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readSome(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}
