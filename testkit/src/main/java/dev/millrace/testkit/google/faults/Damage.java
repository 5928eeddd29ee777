package dev.millrace.testkit.google.faults;

import dev.millrace.testkit.google.disk.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;

/// Streams that misbehave.
final class Damage {
    private Damage() {}

    static InputStream flipFirstByte(InputStream in) {
        return new Wrapper(in) {
            private boolean flipped;

            @Override
            protected int readSome(byte[] into, int offset, int length) throws IOException {
                int count = in.read(into, offset, length);
                if (count > 0 && !flipped) {
                    into[offset] ^= 1;
                    flipped = true;
                }
                return count;
            }
        };
    }

    /// Gives at most `bytes` bytes, and then fails if it `breaks`, or else ends.
    static InputStream cut(InputStream in, long bytes, boolean breaks) {
        return new Wrapper(in) {
            private long remaining = bytes;

            @Override
            protected int readSome(byte[] into, int offset, int length) throws IOException {
                int count = remaining == 0 ? -1 : in.read(into, offset, (int) Math.min(length, remaining));
                if (count < 0 && breaks) {
                    throw new IOException("injected: the connection breaks");
                }
                remaining -= Math.max(count, 0);
                return count;
            }
        };
    }

    private abstract static class Wrapper extends BulkInputStream {
        private final InputStream wrapped;

        Wrapper(InputStream wrapped) {
            this.wrapped = wrapped;
        }

        @Override
        public void close() throws IOException {
            wrapped.close();
        }
    }
}
