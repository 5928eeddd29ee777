package dev.millrace.core.file;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.function.Consumer;

/// Formats and compresses batches for one thread.
final class FileEncoder implements WritePlan.Encoder {
    private final OutputFormat.Formatter formatter;
    private final List<Codec.Encoder> codecs;
    private final List<ByteOutput> codecInputs;
    private final Meter meter;

    FileEncoder(Encoding encoding, Schema schema, Meter meter) {
        this.formatter = encoding.format().newFormatter(schema);
        this.codecs = encoding.codecs().stream().map(Codec::newEncoder).toList();
        this.codecInputs = codecs.stream().map(_ -> new ByteOutput()).toList();
        this.meter = meter;
    }

    /// Appends what every file starts with.
    void header(ByteOutput out) {
        encode(formatter::header, true, out);
    }

    @Override
    public void encode(Batch batch, ByteOutput out) {
        encode(text -> formatter.format(batch, text), false, out);
    }

    private void encode(Consumer<ByteOutput> format, boolean first, ByteOutput out) {
        try (var _ = meter.busy(Stage.FORMAT)) {
            format.accept(inputOf(0, out));
        }
        for (int i = 0; i < codecs.size(); i++) {
            try (var _ = meter.busy(Stage.COMPRESS)) {
                codecs.get(i).encode(codecInputs.get(i), first, inputOf(i + 1, out));
                codecInputs.get(i).clear();
            }
        }
    }

    private ByteOutput inputOf(int codec, ByteOutput out) {
        return codec < codecs.size() ? codecInputs.get(codec) : out;
    }

    @Override
    public void close() {
        codecs.forEach(Codec.Encoder::close);
    }
}
