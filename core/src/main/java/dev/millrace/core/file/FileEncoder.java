package dev.millrace.core.file;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Permits;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import java.util.List;

/// The parallel half of writing a file: formats and compresses batches for one thread.
///
/// Its output is for a [FileAssembler] alone. Each batch is a frame: the length of its encoded bytes as an `int`, each
/// codec's [summary][Codec.Encoder#summarize] as a `long`, and then those bytes.
public final class FileEncoder implements WritePlan.Encoder {
    private static final JobContext.Key<Permits> FORMATTING =
            context -> new Permits(context.resources().limits().serialFormatting() ? 1 : 0);

    private final Permits formatting;
    private final OutputFormat.Formatter formatter;
    private final List<Codec.Encoder> codecs;
    private final List<ByteOutput> codecInputs;
    private final Meter meter;

    public FileEncoder(Encoding encoding, Schema schema, JobContext context) {
        this.formatter = encoding.format().newFormatter(schema, context);
        this.codecs = encoding.codecs().stream().map(Codec::newEncoder).toList();
        this.codecInputs = codecs.stream().map(_ -> new ByteOutput()).toList();
        this.meter = context.meter();
        this.formatting = context.get(FORMATTING);
    }

    /// Where in a frame the first `count` summaries end.
    static int afterSummaries(int count) {
        return Integer.BYTES + count * Long.BYTES;
    }

    @Override
    public void encode(Batch batch, ByteOutput out) {
        try (var _ = awaitTurn()) {
            encodeFrame(batch, out);
        }
    }

    private Permits.Permit awaitTurn() {
        try (var _ = formatting.isBounded() ? meter.waitingFor(Stage.FORMAT) : null) {
            return formatting.take();
        }
    }

    private void encodeFrame(Batch batch, ByteOutput out) {
        int frame = out.size();
        int content = frame + afterSummaries(codecs.size());
        out.reserve(content - frame);
        out.setSize(content);
        try (var _ = meter.busy(Stage.FORMAT)) {
            formatter.format(batch, inputOf(0, out));
        }
        for (int i = 0; i < codecs.size(); i++) {
            try (var _ = meter.busy(Stage.COMPRESS)) {
                ByteOutput piece = codecInputs.get(i);
                Words.putLong(
                        out.array(), frame + afterSummaries(i), codecs.get(i).summarize(piece));
                codecs.get(i).encode(piece, false, inputOf(i + 1, out));
                piece.clear();
            }
        }
        Words.putInt(out.array(), frame, out.size() - content);
    }

    private ByteOutput inputOf(int codec, ByteOutput out) {
        return codec < codecs.size() ? codecInputs.get(codec) : out;
    }

    @Override
    public void close() {
        formatter.close();
        codecs.forEach(Codec.Encoder::close);
    }
}
