package dev.millrace.core.file;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.format.ContainerFormat;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.state.Saved;
import dev.millrace.core.type.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The ordered half of writing one file: joins what [FileEncoder]s made of its batches, and counts the bytes written.
/// One thread at a time uses it. It holds nothing that needs closing.
public final class FileAssembler {
    /// @param envelopes the total of each
    private record Mark(
            long written, List<Long> envelopes, @Nullable Saved container) {}

    private final int codecCount;
    private final Envelopes envelopes;
    private final Meter meter;
    private final HeldRows held;
    private final ByteSink out;
    private ContainerFormat.@Nullable Container container;
    private long written;

    /// What the file ends with unless it gets rows.
    private final ByteOutput ending = new ByteOutput();

    /// Writes the start of a file that is the only open one of its writer.
    public FileAssembler(Encoding encoding, Schema schema, JobContext context, ByteSink out) {
        this(encoding, schema, context, new HeldRows(context.resources()), out);
    }

    /// Writes the start of the file.
    ///
    /// @param held shared by all the files that the writer has open
    FileAssembler(Encoding encoding, Schema schema, JobContext context, HeldRows held, ByteSink out) {
        this(encoding, context.meter(), held, out);
        if (encoding.format() instanceof ContainerFormat format) {
            container = format.newContainer(schema, context, this::write);
            return;
        }
        var header = new ByteOutput();
        try (OutputFormat.Formatter formatter = encoding.format().newFormatter(schema)) {
            formatter.header(header);
            formatter.noRows(ending);
        }
        write(envelopes.open(header, true));
    }

    private FileAssembler(Encoding encoding, Meter meter, HeldRows held, ByteSink out) {
        this.codecCount = encoding.codecs().size();
        this.envelopes = new Envelopes(encoding.codecs());
        this.meter = meter;
        this.held = held;
        this.out = out;
    }

    /// Goes on after a whole file that `out` already holds, so without a header line or a byte-order mark.
    static FileAssembler appending(Encoding encoding, Meter meter, HeldRows held, ByteSink out) {
        var assembler = new FileAssembler(encoding, meter, held, out);
        assembler.write(assembler.envelopes.open(new ByteOutput(), false));
        return assembler;
    }

    /// Goes on with a file of which `out` holds all up to a checkpoint.
    static FileAssembler reopen(
            Saved checkpoint, Encoding encoding, Schema schema, JobContext context, HeldRows held, ByteSink out) {
        Mark mark = checkpoint.as(Mark.class);
        var assembler = new FileAssembler(encoding, context.meter(), held, out);
        assembler.written = mark.written;
        for (int codec = 0; codec < assembler.codecCount; codec++) {
            assembler.envelopes.add(codec, mark.envelopes.get(codec));
        }
        if (encoding.format() instanceof ContainerFormat format) {
            assembler.container = format.reopen(requireNonNull(mark.container), schema, context, assembler::write);
        }
        return assembler;
    }

    boolean holdsRows() {
        return container != null && container.heldBytes() > 0;
    }

    /// Writes all rows that are held back.
    Saved checkpoint() {
        Saved footer = container == null ? null : held.checkpoint(container);
        return Saved.of(new Mark(written, envelopes.totals(), footer));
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
        int length = Words.getInt(frames, frame);
        ending.clear();
        if (container == null) {
            write(frames, content, length);
        } else {
            held.add(container, frames, content, length);
        }
        return content + length;
    }

    /// Whether the finished file is within `maxBytes` if it still takes this frame.
    ///
    /// @param trailerBytes as [#trailerBytes] gives them
    public boolean hasRoom(byte[] frames, int frame, int trailerBytes, long maxBytes) {
        int length = Words.getInt(frames, frame);
        if (container == null) {
            return written + length + trailerBytes <= maxBytes;
        }
        return held.hasRoom(container, length, maxBytes);
    }

    /// How much the codecs add to the end of a file.
    public static int trailerBytes(Encoding encoding) {
        return new Envelopes(encoding.codecs()).close(new ByteOutput()).size();
    }

    /// Writes the end of the file. Call it once, and last.
    public void finish() {
        if (container != null) {
            held.finish(container);
            container = null; // Writers keep their finished files.
        }
        write(envelopes.close(ending));
    }

    private void write(ByteOutput bytes) {
        write(bytes.array(), 0, bytes.size());
    }

    private void write(byte[] data, int offset, int length) {
        if (length > 0) {
            out.write(data, offset, length);
            written += length;
            meter.add(Meter.Count.BYTES_WRITTEN, length);
        }
    }
}
