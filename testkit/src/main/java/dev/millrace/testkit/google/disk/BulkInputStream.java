package dev.millrace.testkit.google.disk;

import java.io.IOException;
import java.io.InputStream;

/// An input stream that is defined by its bulk read alone.
public abstract class BulkInputStream extends InputStream {
    /// Reads at least one byte into a range that is not empty, or returns -1.
    protected abstract int readSome(byte[] into, int offset, int length) throws IOException;

    @Override
    public final int read(byte[] into, int offset, int length) throws IOException {
        return length == 0 ? 0 : readSome(into, offset, length);
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readSome(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}
