package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.runtime.BlockPool;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/// A stream that can hold bytes ahead of its reader, in pages, for other threads to see. It holds none unasked.
final class HeldInput extends BlockInputStream {
    /// Held bytes, which any thread may copy until they are [released][#releaseBefore].
    record Excerpt(List<byte[]> pages, int start, int size) {
        void copyTo(byte[] target) {
            int done = 0;
            for (byte[] page : pages) {
                int from = done == 0 ? start : 0;
                int count = Math.min(size - done, page.length - from);
                System.arraycopy(page, from, target, done, count);
                done += count;
            }
        }
    }

    private final InputStream source;
    private final BlockPool pool;
    private final int pageBytes;

    /// Hold the source from `heldStart` to `heldEnd`. Only the source's last page is not full.
    private final List<byte[]> pages = new ArrayList<>();

    private long heldStart;
    private long heldEnd;
    private long position;
    private boolean drained;

    HeldInput(InputStream source, BlockPool pool) {
        this.source = source;
        this.pool = pool;
        this.pageBytes = pool.blockBytes();
    }

    /// How many bytes the reader has taken.
    long position() {
        return position;
    }

    /// Whether bytes from `start` on may be there to hold. Pages have no gaps, so once the reader has gone beyond them
    /// they must be released first.
    boolean canHold(long start) {
        return position <= heldEnd ? !drained || start < heldEnd : !drained && pages.isEmpty();
    }

    /// Holds all from the reader's position to `end`, and returns what the source has of it from `start` on.
    Excerpt hold(long start, long end) throws IOException {
        if (pages.isEmpty()) {
            heldStart = position;
            heldEnd = position;
        }
        readPagesTo(end);
        int size = (int) (Math.min(end, heldEnd) - start);
        return size <= 0
                ? new Excerpt(List.of(), 0, 0)
                : new Excerpt(
                        List.copyOf(pages.subList(pageOf(start), pageOf(start + size - 1) + 1)), inPage(start), size);
    }

    /// Gives up the pages that lie before both `offset` and the reader.
    void releaseBefore(long offset) {
        while (!pages.isEmpty() && heldStart + pageBytes <= Math.min(offset, position)) {
            pool.give(pages.removeFirst());
            heldStart += pageBytes;
        }
    }

    @Override
    protected int readSome(byte[] target, int start, int limit) throws IOException {
        int count;
        if (position < heldEnd) {
            count = (int) Math.min(Math.min(limit, pageBytes - inPage(position)), heldEnd - position);
            System.arraycopy(pages.get(pageOf(position)), inPage(position), target, start, count);
        } else {
            count = drained ? -1 : source.read(target, start, Math.min(limit, pageBytes));
            drained = count < 0;
        }
        position += Math.max(0, count);
        return count;
    }

    /// Skips held bytes only.
    @Override
    public long skip(long count) {
        long skipped = Math.max(0, Math.min(count, heldEnd - position));
        position += skipped;
        return skipped;
    }

    private void readPagesTo(long end) throws IOException {
        while (heldEnd < end && !drained) {
            byte[] page = pool.take();
            int count = source.readNBytes(page, 0, pageBytes);
            pages.add(page);
            heldEnd += count;
            drained = count < pageBytes;
        }
    }

    private int pageOf(long offset) {
        return (int) ((offset - heldStart) / pageBytes);
    }

    private int inPage(long offset) {
        return (int) ((offset - heldStart) % pageBytes);
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
