package dev.millrace.core.split;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.file.FileEncoder;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import java.util.Arrays;

/// Formats and compresses each partition's rows of a batch apart. Its output is a run of pieces, each the length of the
/// partition's stem, the stem, and one frame of a [FileEncoder].
final class SplitEncoder implements WritePlan.Encoder {
    /// A file ends between pieces, so it is filled to within about this share of its size.
    private static final int PIECES_PER_FILE = 8;

    private final RowGroups groups;
    private final FileEncoder encoder;
    private final Schema data;
    private final int[] dataColumns;
    private final Column[] piece;
    private final long maxPieceBytes;
    private final Meter meter;
    private int rowsPerPiece = Integer.MAX_VALUE;

    SplitEncoder(SplitPlan plan, JobContext context) {
        SplitSink sink = plan.sink();
        this.groups = new RowGroups(sink.partitioning(), plan.schema());
        this.encoder = new FileEncoder(sink.encoding(), plan.data(), context);
        this.data = plan.data();
        this.dataColumns =
                data.names().stream().mapToInt(plan.schema().names()::indexOf).toArray();
        this.piece =
                data.fields().stream().map(field -> Column.of(field.type())).toArray(Column[]::new);
        this.maxPieceBytes = sink.maxFileBytes() == 0
                ? Integer.MAX_VALUE
                : Math.clamp(sink.maxFileBytes() / PIECES_PER_FILE, 1, Integer.MAX_VALUE);
        this.meter = context.meter();
    }

    @Override
    public void encode(Batch batch, ByteOutput out) {
        try (var _ = meter.busy(Stage.TRANSFORM)) {
            for (RowGroups.Group group : groups.sort(batch)) {
                for (int from = group.start; from < group.end; ) {
                    from += encodePiece(batch, group.stem, from, Math.min(rowsPerPiece, group.end - from), out);
                }
            }
        }
    }

    /// Returns how many rows it took: none if they came out too large, and are to be tried again in fewer.
    private int encodePiece(Batch batch, byte[] stem, int from, int rows, ByteOutput out) {
        int start = out.size();
        out.writeInt(stem.length);
        out.write(stem);
        int frame = out.size();
        encoder.encode(select(batch, from, rows), out);
        int bytes = out.size() - frame;
        boolean tooLarge = bytes > maxPieceBytes && rows > 1;
        if (tooLarge || rows == rowsPerPiece) {
            rowsPerPiece = Math.clamp(rows * maxPieceBytes / bytes * 3 / 4, 1, Integer.MAX_VALUE);
        }
        if (tooLarge) {
            out.setSize(start);
        }
        return tooLarge ? 0 : rows;
    }

    private Batch select(Batch batch, int from, int rows) {
        if (rows == batch.rows()) {
            return new Batch(
                    data, Arrays.stream(dataColumns).mapToObj(batch::column).toArray(Column[]::new), rows);
        }
        for (int i = 0; i < piece.length; i++) {
            piece[i].gather(batch.column(dataColumns[i]), groups.rows(), from, from + rows);
        }
        return new Batch(data, piece, rows);
    }

    @Override
    public void close() {
        encoder.close();
    }
}
