package dev.millrace.core.file;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.type.Schema;

/// The ordered half of writing one file: joins what [FileEncoder]s made of its batches, and counts the bytes written.
/// One thread at a time uses it. It holds nothing that needs closing.
public final class FileAssembler {
    private final int codecCount;
    private final Envelopes envelopes;
    private final Meter meter;
    private final ByteSink out;

    /// Writes the start of the file.
    public FileAssembler(Encoding encoding, Schema schema, Meter meter, ByteSink out) {
        this(encoding, meter, out);
        var header = new ByteOutput();
        try (OutputFormat.Formatter formatter = encoding.format().newFormatter(schema)) {
            formatter.header(header);
        }
        write(envelopes.open(header, true));
    }

    private FileAssembler(Encoding encoding, Meter meter, ByteSink out) {
        this.codecCount = encoding.codecs().size();
        this.envelopes = new Envelopes(encoding.codecs());
        this.meter = meter;
        this.out = out;
    }

    /// Goes on after a whole file that `out` already holds, so without a header line or a byte-order mark.
    static FileAssembler appending(Encoding encoding, Meter meter, ByteSink out) {
        var assembler = new FileAssembler(encoding, meter, out);
        assembler.write(assembler.envelopes.open(new ByteOutput(), false));
        return assembler;
    }

    /// Takes the output of any number of calls to a [FileEncoder] of the same encoding, and leaves it as it is.
    public void add(ByteOutput encoded) {
        for (int frame = 0; frame < encoded.size(); ) {
            frame = addFrame(encoded.array(), frame);
        }
    }

    /// Takes the output of one call, which starts at `frame`, and returns where it ends.
    public int addFrame(byte[] frames, int frame) {
        for (int codec = 0; codec < codecCount; codec++) {
            envelopes.add(codec, Words.getLong(frames, frame + FileEncoder.afterSummaries(codec)));
        }
        int content = frame + FileEncoder.afterSummaries(codecCount);
        write(frames, content, storedBytes(frames, frame));
        return content + storedBytes(frames, frame);
    }

    /// How much a frame adds to a file.
    public static int storedBytes(byte[] frames, int frame) {
        return Words.getInt(frames, frame);
    }

    /// How much [#finish] adds to a file.
    public static int trailerBytes(Encoding encoding) {
        return new Envelopes(encoding.codecs()).close().size();
    }

    /// Writes the end of the file. Call it once, and last.
    public void finish() {
        write(envelopes.close());
    }

    private void write(ByteOutput bytes) {
        write(bytes.array(), 0, bytes.size());
    }

    private void write(byte[] data, int offset, int length) {
        if (length > 0) {
            out.write(data, offset, length);
            meter.add(Meter.Count.BYTES_WRITTEN, length);
        }
    }
}
