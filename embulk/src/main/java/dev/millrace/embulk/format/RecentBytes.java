package dev.millrace.embulk.format;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.scan.Seams;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// Passes a stream on, and keeps its latest block, or all from a given offset, so that a parser's offsets can be
/// turned back into text. A byte-order mark becomes white space.
final class RecentBytes extends BlockInputStream {
    private static final byte[] MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);

    private final InputStream source;
    private final ByteOutput kept = new ByteOutput();

    /// The offset in the stream of the first byte that is kept.
    private long base;

    private long wanted = Long.MAX_VALUE;

    RecentBytes(InputStream source) {
        this.source = source;
    }

    /// @param offset within the latest block
    void keepFrom(long offset) {
        wanted = offset;
    }

    /// Returns what has been kept, up to `end`, and stops keeping.
    byte[] take(long end) {
        byte[] bytes = Arrays.copyOfRange(kept.array(), (int) (wanted - base), (int) (end - base));
        wanted = Long.MAX_VALUE;
        return bytes;
    }

    @Override
    protected int readSome(byte[] target, int start, int limit) throws IOException {
        int dropped = (int) Math.min(wanted - base, kept.size());
        if (dropped > 0) {
            System.arraycopy(kept.array(), dropped, kept.array(), 0, kept.size() - dropped);
            kept.setSize(kept.size() - dropped);
            base += dropped;
        }
        if (kept.size() > Seams.MAX_RECORD_BYTES) {
            throw new IOException(
                    "the record at byte offset " + base + " is longer than " + (Seams.MAX_RECORD_BYTES >> 20) + " MiB");
        }
        int length = source.read(target, start, limit);
        if (base + kept.size() == 0
                && length >= MARK.length
                && Arrays.equals(target, start, start + MARK.length, MARK, 0, MARK.length)) {
            Arrays.fill(target, start, start + MARK.length, (byte) ' ');
        }
        kept.write(target, start, Math.max(0, length));
        return length;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
