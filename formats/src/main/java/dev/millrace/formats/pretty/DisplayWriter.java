package dev.millrace.formats.pretty;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.Messages;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.print.TextCells;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/// Gathers rows into blocks that are large enough to align, and hands their drawing to the writer of a file.
final class DisplayWriter implements WritePlan.TaskWriter {
    /// What the file is given: each drawing as one value.
    static final Schema DRAWINGS = new Schema(List.of(new Field("drawing", DataType.BINARY, false)));

    private static final int BLOCK_ROWS = 10_000;
    private static final int BLOCK_CHARS = 8 << 20;
    /// Roughly what a value takes besides its characters.
    private static final int CELL_OVERHEAD = 24;

    private final Display display;
    private final int columns;
    private final Drawing drawing;
    private final Supplier<WritePlan.Encoder> encoders;
    private final WritePlan.TaskWriter file;
    private final AtomicBoolean full;
    private final List<List<String>> block = new ArrayList<>();
    private long blockChars;
    private int shown;
    private long total;

    /// @param full is set once no more rows are wanted
    DisplayWriter(
            Display display,
            Schema schema,
            Supplier<WritePlan.Encoder> encoders,
            WritePlan.TaskWriter file,
            AtomicBoolean full) {
        List<String> names = schema.names().stream().map(Messages::printable).toList();
        this.display = display;
        this.columns = schema.size();
        this.drawing = display.shape() == Display.Shape.VERTICAL
                ? new RecordDrawing(names)
                : new TableDrawing(display, names, schema);
        this.encoders = encoders;
        this.file = file;
        this.full = full;
    }

    @Override
    public void write(ByteOutput encoded, int rows) {
        total += rows;
        for (List<String> row : CellTexts.read(encoded, Math.min(rows, display.maxRows() - shown), columns)) {
            block.add(row);
            shown++;
            blockChars += row.stream()
                    .mapToLong(text -> text.length() + CELL_OVERHEAD)
                    .sum();
            if (block.size() == BLOCK_ROWS || blockChars > BLOCK_CHARS) {
                send(drawBlock());
            }
        }
        full.set(shown == display.maxRows());
    }

    @Override
    public CompletableFuture<Staged> finish() {
        StringBuilder out = drawBlock();
        drawing.finish(out);
        if (shown < total) {
            out.append(display.shape() == Display.Shape.VERTICAL ? "\n" : "")
                    .append("Showed the first " + shown + " of " + total + " rows; " + display.limitName()
                            + " sets the limit.\n");
        }
        send(out);
        return file.finish();
    }

    @Override
    public void abort() {
        file.abort();
    }

    private StringBuilder drawBlock() {
        var out = new StringBuilder();
        if (!block.isEmpty()) {
            drawing.draw(block, shown - block.size() + 1L, out);
        }
        block.clear();
        blockChars = 0;
        return out;
    }

    private void send(StringBuilder text) {
        if (!text.isEmpty()) {
            var encoded = new ByteOutput();
            try (WritePlan.Encoder encoder = encoders.get()) {
                encoder.encode(new Batch(DRAWINGS, new Column[] {TextCells.of(text.toString())}, 1), encoded);
            }
            file.write(encoded, 1);
        }
    }
}
