package dev.millrace.formats.pretty;

import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileLayout;
import dev.millrace.core.file.FileSink;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.Task;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.Location;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.print.Respelling;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.print.ValueStyle;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
/// Shows rows in one file, usually the standard output. It is no `OutputFormat`, because numbering and alignment depend
/// on the batches before.

public record DisplaySink(Display display, Location target, WriteMode mode, List<Codec> codecs) implements Sink {
    @Override
    public WritePlan plan(Schema schema, List<Input> inputs, JobContext context) {
        var file = new FileSink(
                target.store(), new FileLayout.Single(target.key()), new Encoding(new Verbatim(), codecs), mode);
        return new Showing(display, schema, file.plan(DisplayWriter.DRAWINGS, inputs, context), new AtomicBoolean());
    }

    private record Verbatim() implements OutputFormat {
        @Override
        public Formatter newFormatter(Schema schema) {
            Respelling.Speller bytes = Spellers.of(DataType.BINARY, ValueStyle.Numbers.STANDARD);
            return (batch, out) -> bytes.spell(batch.column(0), 0, out);
        }
    }

    /// @param full spares the workers from spelling rows that will not be shown
    private record Showing(Display display, Schema schema, WritePlan file, AtomicBoolean full) implements WritePlan {
        @Override
        public List<Task> tasks() {
            return file.tasks();
        }

        @Override
        public Encoder newEncoder(JobContext context) {
            var texts = new CellTexts(schema, display.numbers());
            return (batch, out) -> texts.write(batch, full.get() ? 0 : Math.min(batch.rows(), display.maxRows()), out);
        }

        @Override
        public TaskWriter open(Task task, JobContext context) {
            full.set(false);
            return new DisplayWriter(display, schema, () -> file.newEncoder(context), file.open(task, context), full);
        }

        @Override
        public void commit(List<Staged> staged, JobContext context) {
            file.commit(staged, context);
        }

        @Override
        public void discard(Staged staged, JobContext context) {
            file.discard(staged, context);
        }
    }
}
