package dev.millrace.formats.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.fetch.RangeReads;
import dev.millrace.core.runtime.Meter;
import java.util.List;

/// Deals the rows of a leaf within a list or a map. Only its levels tell where a row starts, and a row may span pages,
/// so here a claim has to unpack the pages too.
final class RepeatedPages extends ChunkPages {
    private static final int MAX_ROW_ENTRIES = 1 << 24;

    /// Whole rows, with their entries.
    private record Span(int rows, int entries) {}

    private final Decompressors codecs;
    private final Meter meter;
    private final long entriesPerRow;
    private final int[] levels = new int[1024];
    private Span reached = new Span(0, 0);
    private long rowsLeft;
    private long entriesLeft;

    /// @param codecs used by claims only
    RepeatedPages(
            StoredChunk chunk, long rows, RangeReads.Bytes bytes, Buffers buffers, Decompressors codecs, Meter meter) {
        super(chunk, bytes, buffers);
        this.codecs = codecs;
        this.meter = meter;
        this.entriesPerRow = Math.min(MAX_ROW_ENTRIES, Math.ceilDiv(chunk.entries(), rows));
        this.rowsLeft = rows;
        this.entriesLeft = chunk.entries();
    }

    @Override
    long bytesPerRow() {
        return super.bytesPerRow() * entriesPerRow;
    }

    @Override
    int reach(int wanted, long byteLimit) {
        reached = new Walk(wanted, Math.min(MAX_ROW_ENTRIES, 2 * byteLimit / super.bytesPerRow())).run();
        return reached.rows;
    }

    @Override
    void deal(int rows, List<Part> parts) {
        int entries = rows == reached.rows ? reached.entries : new Walk(rows, Long.MAX_VALUE).run().entries;
        super.deal(entries, parts);
        rowsLeft -= rows;
        entriesLeft -= entries;
        if ((rowsLeft == 0) != (entriesLeft == 0)) {
            throw Flaw.damage("the column and its row group differ in their rows")
                    .at(chunk.place());
        }
    }

    /// Counts up to the first start of a row at which it has enough rows or entries, or to the end of the chunk.
    private final class Walk {
        private final int maxRows;
        private final long maxEntries;
        private int rows;
        private int entries;
        private int rowStart;

        Walk(int maxRows, long maxEntries) {
            this.maxRows = maxRows;
            this.maxEntries = maxEntries;
        }

        Span run() {
            try {
                visit(this::goesBeyond);
                Flaw.require(rows > 0, "a page has no start of a row");
            } catch (Flaw flaw) {
                throw flaw.at(chunk.place());
            }
            return new Span(rows, entries);
        }

        private boolean goesBeyond(Part part) {
            part.page().prepare(codecs, meter);
            for (int done = 0; done < part.rows(); done += levels.length) {
                int count = Math.min(levels.length, part.rows() - done);
                requireNonNull(part.page().repetitions()).read(part.from() + done, count, levels);
                for (int i = 0; i < count; i++, entries++) {
                    if (levels[i] == 0) {
                        if (rows == maxRows || entries > maxEntries) {
                            return false;
                        }
                        rows++;
                        rowStart = entries;
                    }
                }
                if (entries - rowStart > MAX_ROW_ENTRIES) {
                    throw Flaw.unsupported("a row of over " + MAX_ROW_ENTRIES + " values");
                }
            }
            return true;
        }
    }
}
