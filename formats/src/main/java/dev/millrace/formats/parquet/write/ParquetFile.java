package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.format.ContainerFormat;
import dev.millrace.core.state.Saved;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// The ordered half of writing a file. It collects frames into stripes, leaves their pages to the workers, and writes
/// each row group bit by bit while the next one fills: written all at once, it would keep the workers waiting.
final class ParquetFile implements ContainerFormat.Container {
    private static final int STRIPE_BYTES_PER_COLUMN = 64 << 10;
    private static final int MIN_STRIPE_BYTES = 1 << 20;
    private static final int MAX_STRIPE_BYTES = 8 << 20;
    private static final int MAX_GROUP_ROWS = 1 << 20;
    private static final long MAX_GROUP_BYTES = 128 << 20;

    /// Neither codes nor a codec, nor both, make pages this many times as large as their frames.
    private static final int MAX_GROWTH = 2;

    /// Smaller pages are joined, to save calls to the system.
    private static final int MIN_WRITE_BYTES = 16 << 10;

    private final Backlog backlog;
    private final ByteSink out;
    private final Footer footer;
    private final int stripeBytes;

    /// The most that a row group takes beyond its values.
    private final long groupOverhead;

    private @Nullable Stripe stripe;
    private @Nullable PendingGroup filling;
    private long fillingBytes;
    private long fillingRows;
    private @Nullable PendingGroup ended;
    private final Queue<Page> unwritten = new ArrayDeque<>();

    /// Where the last page that has been queued ends.
    private long position;

    /// The most that the file would take if it ended now. It is loose, and worked out anew only when that matters.
    private long maxSize = Long.MAX_VALUE / 2;

    private ParquetFile(Backlog backlog, ByteSink out, long position) {
        int columns = backlog.leaves().size();
        this.backlog = backlog;
        this.out = out;
        this.footer = new Footer(backlog.leaves(), backlog.footers());
        this.stripeBytes = Math.clamp((long) columns * STRIPE_BYTES_PER_COLUMN, MIN_STRIPE_BYTES, MAX_STRIPE_BYTES);
        this.groupOverhead = footer.maxGroupBytes() + 2L * columns * ChunkEncoder.PAGE_OVERHEAD_BYTES;
        this.position = position;
    }

    static ParquetFile start(Backlog backlog, ByteSink out) {
        return new ParquetFile(backlog, out, Footer.writeMagic(out));
    }

    static ParquetFile reopen(Backlog backlog, ByteSink out, Saved checkpoint) {
        Footer.Mark mark = checkpoint.as(Footer.Mark.class);
        var file = new ParquetFile(backlog, out, mark.position());
        file.footer.restore(mark);
        return file;
    }

    @Override
    public Saved checkpoint() {
        return Saved.of(footer.mark(position));
    }

    @Override
    public void add(byte[] data, int offset, int length) {
        maxSize += maxGrowth(length);
        int firstBytes = length;
        if (stripe != null && !stripe.hasRoom(length)) {
            endStripe();
            firstBytes = Math.max(length, stripeBytes); // This one is likely to fill, too.
        }
        if (stripe == null) {
            stripe = new Stripe(backlog.pool(), firstBytes, stripeBytes);
        }
        stripe.add(data, offset, length);
        fillingBytes += length;
        fillingRows += Frames.rows(data, offset);
        if (ended != null && ended.isEncoded()) {
            queueEnded();
        }
        writePages((long) MAX_GROWTH * length);
        if (fillingRows >= MAX_GROUP_ROWS || fillingBytes >= MAX_GROUP_BYTES) {
            release();
        }
    }

    private long maxGrowth(int frameBytes) {
        long overhead = fillingBytes == 0 ? groupOverhead : 0;
        boolean startsPages = fillingBytes > 0 && (stripe == null || !stripe.hasRoom(frameBytes));
        long headers = startsPages ? (long) backlog.leaves().size() * ChunkEncoder.PAGE_OVERHEAD_BYTES : 0;
        return (long) MAX_GROWTH * frameBytes + overhead + headers;
    }

    @Override
    public boolean hasRoom(int length, long maxBytes) {
        if (maxSize + maxGrowth(length) > maxBytes) {
            endStripe();
            queueEnded();
            maxSize =
                    position + footer.maxBytes() + (filling == null ? 0 : filling.maxBytes() + footer.maxGroupBytes());
        }
        return maxSize + maxGrowth(length) <= maxBytes;
    }

    @Override
    public long heldBytes() {
        return fillingBytes + (stripe == null ? 0 : stripe.data().length - stripe.size());
    }

    private void endStripe() {
        if (stripe != null) {
            filling = filling == null ? new PendingGroup(backlog) : filling;
            filling.add(stripe);
            stripe = null;
        }
    }

    @Override
    public void release() {
        endStripe();
        if (filling != null) {
            filling.end();
            flush();
            ended = filling;
            filling = null;
            fillingBytes = 0;
            fillingRows = 0;
        }
    }

    @Override
    public void flush() {
        queueEnded();
        writePages(Long.MAX_VALUE);
    }

    private void queueEnded() {
        if (ended != null) {
            RowGroup group = ended.write(position, unwritten);
            footer.add(group);
            position += group.total_compressed_size;
            ended = null;
        }
    }

    /// Writes at least `bytes`, if there are so many.
    private void writePages(long bytes) {
        if (unwritten.isEmpty()) {
            return;
        }
        byte[] joined = backlog.pool().take(2 * MIN_WRITE_BYTES);
        int joinedBytes = 0;
        for (long left = bytes; left > 0 && !unwritten.isEmpty(); ) {
            Page page = unwritten.remove();
            if (joinedBytes > 0 && Math.max(joinedBytes, page.length()) >= MIN_WRITE_BYTES) {
                out.write(joined, 0, joinedBytes);
                joinedBytes = 0;
            }
            if (page.length() >= MIN_WRITE_BYTES) {
                out.write(page.data(), 0, page.length());
            } else {
                System.arraycopy(page.data(), 0, joined, joinedBytes, page.length());
                joinedBytes += page.length();
            }
            left -= page.length();
            backlog.pool().give(page.data());
        }
        out.write(joined, 0, joinedBytes);
        backlog.pool().give(joined);
    }

    @Override
    public void finish() {
        release();
        flush();
        footer.write(out);
    }
}
