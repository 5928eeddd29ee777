package dev.millrace.formats.csv.read;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.state.Saved;
import dev.millrace.formats.scan.Seams;
import org.jspecify.annotations.Nullable;

/// What one chunk of an object hands to the next: the bytes that complete no record yet, and where they stand. One
/// worker owns it at a time.
final class Seam implements Seams.Seam {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Mark(byte[] tail, long line, boolean atTop, byte[] header, boolean lacksHeader, Shape shape) {}

    final ByteOutput tail = new ByteOutput();

    /// The line on which the tail starts.
    long line = 1;

    /// The size of the tail when it was last found to be incomplete.
    int scannedBytes;

    boolean atObjectStart = true;
    int linesToSkip;

    /// Whether no record has been found yet.
    boolean atTop = true;

    /// The lines above the first record, as far as they have been read.
    byte[] header = new byte[0];

    /// Whether the first record is a header that could not be read as one.
    boolean lacksHeader;

    /// Null until the top of the object has been read. Workers further on read it to index ahead.
    volatile @Nullable Shape shape;

    Seam(int linesToSkip) {
        this.linesToSkip = linesToSkip;
    }

    @Override
    public ByteOutput tail() {
        return tail;
    }

    @Override
    public @Nullable Saved save() {
        Shape settled = shape;
        return settled == null
                ? null
                : Saved.of(new Mark(tail.toByteArray(), line, atTop, header, lacksHeader, settled));
    }

    @Override
    public void restore(Saved saved) {
        Mark mark = saved.as(Mark.class);
        tail.write(mark.tail);
        line = mark.line;
        atObjectStart = false;
        linesToSkip = 0;
        atTop = mark.atTop;
        header = mark.header;
        lacksHeader = mark.lacksHeader;
        shape = mark.shape;
    }
}
