package dev.millrace.formats.parquet.read;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.job.Feed;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/// Cuts row groups into slices of rows, so that even one row group is shared by all workers, in order.
///
/// A claim reads only page headers. A worker holds the pages of its slice until its next claim, as the strings of its
/// batch point into them.
final class ParquetFeed implements Feed {
    /// A batch may take this many times the bytes of a slice of text, whose batch is larger than the text too.
    private static final int SLICES_PER_BATCH = 2;

    /// Beyond this many columns a batch grows with them, or the work for each would outweigh that for its values.
    private static final int WIDE_COLUMNS = 128;

    private final Schema schema;
    private final List<Integer> needed;
    private final RowGroupQueue groups;
    private final Meter meter;
    private final Buffers buffers;
    private final long batchBytes;
    private final Queue<Decompressors> decompressors = new ConcurrentLinkedQueue<>();

    private final Decompressors claimCodecs = new Decompressors();

    // The row group that is being dealt.
    private final List<ChunkPages> chunks = new ArrayList<>();
    private List<BoundField> fields = List.of();
    private int input;
    private long nextRow;
    private long endRow;

    ParquetFeed(Schema schema, List<Integer> needed, RowGroupQueue groups, JobContext context) {
        this.schema = schema;
        this.needed = needed;
        this.groups = groups;
        this.meter = context.meter();
        this.buffers = new Buffers(context.fetchBytes() / 2);
        long usual = (long) SLICES_PER_BATCH * context.resources().sliceBytes();
        this.batchBytes = Math.max(usual, usual * needed.size() / WIDE_COLUMNS);
    }

    @Override
    public Cursor newCursor() {
        return new SliceCursor();
    }

    @Override
    public Stage supplier() {
        return groups.supplier();
    }

    @Override
    public void close() {
        decompressors.forEach(Decompressors::close);
        claimCodecs.close();
        groups.close();
    }

    private boolean startGroup() {
        chunks.forEach(ChunkPages::finish);
        chunks.clear();
        RowGroupQueue.Requested next = groups.next();
        if (next == null) {
            return false;
        }
        RowGroupQueue.Group group = next.group();
        for (StoredChunk chunk : group.chunks()) {
            chunks.add(
                    chunk.column().leaf().repetition() == 0
                            ? new ChunkPages(chunk, next.bytes(), buffers)
                            : new RepeatedPages(chunk, group.rows(), next.bytes(), buffers, claimCodecs, meter));
        }
        fields = group.fields();
        input = group.input();
        nextRow = group.firstRow();
        endRow = nextRow + group.rows();
        return true;
    }

    private final class SliceCursor implements Cursor {
        private final Decompressors codecs = new Decompressors();

        /// One for each chunk of the slice, and maybe more.
        private final List<ColumnReader> readers = new ArrayList<>();

        /// By the index of the field, for the file of the slice.
        private final Map<Integer, NestedReader> nested = new HashMap<>();

        private final Column[] columns = new Column[schema.size()];
        private int[] scratch = new int[0];
        private List<BoundField> sliceFields = List.of();
        private int sliceInput;
        private long firstRow;
        private int rows;
        private int bytes;

        SliceCursor() {
            decompressors.add(codecs);

            Arrays.setAll(columns, index -> Column.of(schema.field(index).type()));
        }

        @Override
        public boolean claim() {
            for (ColumnReader reader : readers) {
                reader.release();
            }
            if (nextRow == endRow && !startGroup()) {
                return false;
            }
            groups.lookAhead();
            try (var _ = meter.busy(Stage.INDEX)) {
                chooseRows();
                for (int i = 0; i < chunks.size(); i++) {
                    if (i == readers.size()) {
                        readers.add(new ColumnReader());
                    }
                    chunks.get(i).deal(rows, readers.get(i).parts());
                }
            }
            if (input != sliceInput) {
                nested.clear();
            }
            sliceFields = fields;
            sliceInput = input;
            firstRow = nextRow;
            nextRow += rows;
            return true;
        }

        private void chooseRows() {
            long bytesPerRow = chunks.isEmpty() ? Long.BYTES : 0;
            for (ChunkPages chunk : chunks) {
                bytesPerRow += chunk.bytesPerRow();
            }
            rows = Math.clamp(Math.min(batchBytes / bytesPerRow, endRow - nextRow), 1, Integer.MAX_VALUE);
            for (ChunkPages chunk : chunks) {
                rows = chunk.reach(rows, batchBytes);
            }
            bytes = Math.clamp(rows * bytesPerRow, 0, Integer.MAX_VALUE);
        }

        @Override
        public int input() {
            return sliceInput;
        }

        @Override
        public int bytes() {
            return bytes;
        }

        @Override
        public Batch read() {
            try (var _ = meter.busy(Stage.CONVERT)) {
                // Workers that need the same new pages share them out, rather than wait for each in turn.
                for (ColumnReader reader : readers) {
                    for (ChunkPages.Part part : reader.parts()) {
                        part.page().offerHelp(codecs, meter);
                    }
                }
                scratch = scratch.length > rows ? scratch : new int[rows + rows / 8 + 1];
                for (int i = 0, chunk = 0; i < sliceFields.size(); i++) {
                    BoundField field = sliceFields.get(i);
                    int end = chunk + field.leaves().size();
                    columns[needed.get(i)] = field.shape() == null
                            ? readers.get(chunk).read(firstRow, rows, scratch, codecs, meter)
                            : nested.computeIfAbsent(i, _ -> new NestedReader(field))
                                    .read(readers.subList(chunk, end), firstRow, rows, codecs, meter);
                    chunk = end;
                }
                return new Batch(schema, columns, rows);
            }
        }
    }
}
