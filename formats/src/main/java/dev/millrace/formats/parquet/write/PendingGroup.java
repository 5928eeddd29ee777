package dev.millrace.formats.parquet.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/// A row group whose pages are being encoded.
final class PendingGroup {
    /// A column that takes most of a stripe is cut into pages of about this size, which workers can share.
    private static final int PAGE_BYTES = 256 << 10;

    private final List<ChunkEncoder> chunks;
    private long rows;

    PendingGroup(Backlog backlog) {
        this.chunks = IntStream.range(0, backlog.leaves().size())
                .mapToObj(column -> new ChunkEncoder(column, backlog))
                .toList();
    }

    /// Makes pages of all the stripe's columns, and releases it.
    void add(Stripe stripe) {
        byte[] data = stripe.data();
        for (int frame = 0; frame < stripe.size(); frame = Frames.next(data, frame)) {
            rows += Frames.rows(data, frame);
        }
        for (int column = 0; column < chunks.size(); column++) {
            for (int from = 0, to; from < stripe.size(); from = to) {
                to = pageEnd(stripe, column, from);
                chunks.get(column).add(stripe.share(column, from, to));
            }
        }
        stripe.release();
    }

    private static int pageEnd(Stripe stripe, int column, int from) {
        if (stripe.size() - from <= PAGE_BYTES) {
            return stripe.size();
        }
        byte[] data = stripe.data();
        int frame = from;
        for (int bytes = 0; frame < stripe.size() && bytes < PAGE_BYTES; frame = Frames.next(data, frame)) {
            bytes += Frames.piece(data, frame, column + 1) - Frames.piece(data, frame, column);
        }
        return frame;
    }

    /// Takes no more stripes.
    void end() {
        chunks.forEach(ChunkEncoder::end);
    }

    boolean isEncoded() {
        return chunks.stream().allMatch(ChunkEncoder::isEncoded);
    }

    /// Waits for the pages so far, and returns the most that they would take if the group ended now.
    long maxBytes() {
        return chunks.stream().mapToLong(ChunkEncoder::maxBytes).sum();
    }

    /// Waits for the pages of a group that has ended, queues them in the file's order, and describes them.
    ///
    /// @param offset where in the file the group starts
    RowGroup write(long offset, Queue<Page> out) {
        List<ColumnChunk> columns = new ArrayList<>();
        long compressedBytes = 0;
        long uncompressedBytes = 0;
        for (ChunkEncoder chunk : chunks) {
            ColumnMetaData description = chunk.write(offset + compressedBytes, rows, out);
            columns.add(new ColumnChunk(0).setMeta_data(description));
            compressedBytes += description.total_compressed_size;
            uncompressedBytes += description.total_uncompressed_size;
        }
        return new RowGroup(columns, uncompressedBytes, rows)
                .setFile_offset(offset)
                .setTotal_compressed_size(compressedBytes);
    }
}
