package dev.millrace.formats.json.read;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.state.Saved;
import dev.millrace.formats.scan.Seams;

/// What one chunk of an object hands to the next: the bytes that complete no record yet, and where they stand.
final class Seam implements Seams.Seam {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Mark(byte[] tail, long line, boolean inArray) {}

    final ByteOutput tail = new ByteOutput();

    /// The line on which the tail starts.
    long line = 1;

    /// The size of the tail when it was last found to be incomplete.
    int scannedBytes;

    /// Whether the array that holds the records is open.
    boolean inArray;

    @Override
    public ByteOutput tail() {
        return tail;
    }

    @Override
    public Saved save() {
        return Saved.of(new Mark(tail.toByteArray(), line, inArray));
    }

    @Override
    public void restore(Saved saved) {
        Mark mark = saved.as(Mark.class);
        tail.write(mark.tail);
        line = mark.line;
        inArray = mark.inArray;
    }
}
