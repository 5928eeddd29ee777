package dev.millrace.formats.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.type.Field;
import dev.millrace.formats.cast.ColumnCast;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Fills one column of one worker's batches from the pages of its slice.
final class ColumnReader {
    private final List<ChunkPages.Part> parts = new ArrayList<>();

    /// Holds the strings of a slice that takes them from more than one array.
    private final ByteOutput gathered = new ByteOutput();

    private @Nullable Conversion conversion;

    /// What depends on the leaf, which may differ from one file to the next.
    ///
    /// @param stored holds the values before the cast
    private record Conversion(BoundColumn column, Column stored, ColumnCast cast) {
        static Conversion of(BoundColumn column) {
            Field field = column.field();
            var cast = new ColumnCast(field.name(), field.type().toString(), column.newCast(), null);
            return new Conversion(column, Column.of(column.type()), cast);
        }

        boolean suits(BoundColumn other) {
            return column.type().equals(other.type())
                    && column.field().equals(other.field())
                    && column.isShifted() == other.isShifted();
        }
    }

    /// The rows of the slice, which a claim adds.
    List<ChunkPages.Part> parts() {
        return parts;
    }

    /// Lets go of the last slice.
    void release() {
        for (ChunkPages.Part part : parts) {
            part.page().release();
        }
        parts.clear();
    }

    /// @param firstRow how many rows of the file come before the slice
    /// @param scratch has room for more than `rows` numbers
    Column read(long firstRow, int rows, int[] scratch, Decompressors codecs, Meter meter) {
        StoredChunk chunk = parts.getFirst().page().chunk;
        BoundColumn column = chunk.column();
        if (conversion == null || !conversion.suits(column)) {
            conversion = Conversion.of(column);
        }
        Column stored = conversion.stored;
        try {
            for (ChunkPages.Part part : parts) {
                part.page().prepare(codecs, meter);
            }
            stored.reset(rows);
            decode(stored, scratch);
        } catch (Flaw flaw) {
            throw flaw.at(chunk.place());
        }
        return convert(stored, conversion.cast, column.file(), column.field(), firstRow, rows);
    }

    /// Turns the values of a file into those of the field.
    static Column convert(Column stored, ColumnCast cast, String file, Field field, long firstRow, int rows) {
        if (stored.hasNulls() && !field.nullable()) {
            throw nullIn(stored, file, field, firstRow);
        }
        try {
            return cast.apply(stored, rows);
        } catch (JobException e) {
            throw new JobException(file + ": " + e.getMessage(), e);
        }
    }

    private void decode(Column column, int[] scratch) {
        boolean scattered = column instanceof BytesColumn && spansSeveralArrays();
        gathered.clear();
        int at = 0;
        for (ChunkPages.Part part : parts) {
            DataPage page = part.page();
            int first = page.valuesBefore(part.from());
            int count = page.valuesBefore(part.from() + part.rows()) - first;
            if (count > 0) {
                page.read(first, count, column, at, scratch);
            }
            if (scattered) {
                gather((BytesColumn) column, at, count);
            }
            if (count < part.rows()) {
                requireNonNull(page.presence()).list(part.from(), part.rows(), at, scratch);
                column.spread(at, at + part.rows(), scratch, count);
            }
            at += part.rows();
        }
        if (scattered) {
            ((BytesColumn) column).setData(gathered.array());
        }
    }

    @SuppressWarnings("ReferenceEquality") // The very same array is meant.
    private boolean spansSeveralArrays() {
        byte[] first = parts.getFirst().page().stringData();
        for (ChunkPages.Part part : parts) {
            if (part.page().stringData() != first) {
                return true;
            }
        }
        return false;
    }

    private void gather(BytesColumn column, int at, int count) {
        int[] starts = column.starts();
        int[] ends = column.ends();
        for (int row = at; row < at + count; row++) {
            int start = gathered.size();
            gathered.write(column.data(), starts[row], ends[row] - starts[row]);
            starts[row] = start;
            ends[row] = gathered.size();
        }
    }

    private static JobException nullIn(Column values, String file, Field field, long firstRow) {
        int row = 0;
        while (!values.isNull(row)) {
            row++;
        }
        return new JobException(BoundColumn.place(file, field) + ", row " + (firstRow + row + 1) + ": " + field.type()
                + " cannot hold a null; declare the column as Nullable(" + field.type() + ")");
    }
}
