package dev.millrace.core.file;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.bytes.Words;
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
        encoding.format().newFormatter(schema).header(header);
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
        byte[] frames = encoded.array();
        int frame = 0;
        while (frame < encoded.size()) {
            for (int codec = 0; codec < codecCount; codec++) {
                envelopes.add(codec, Words.getLong(frames, frame + FileEncoder.afterSummaries(codec)));
            }
            int content = frame + FileEncoder.afterSummaries(codecCount);
            int length = Words.getInt(frames, frame);
            write(frames, content, length);
            frame = content + length;
        }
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
