package dev.millrace.formats.guess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.WrongGuessException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.ForwardingChunk;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.read.Habits;
import java.util.List;
import java.util.function.Supplier;

/// A format as samples have shown it. Where the rest of the input departs from them, it asks for another attempt.
///
/// @param partial whether there may be columns or values that no sample had
/// @param marks texts to which the dialect may give the wrong meaning, since no sample had them
/// @param repeatable whether there can be another attempt
public record GuessedInput(
        InputFormat reader, Findings findings, boolean partial, List<String> marks, boolean repeatable)
        implements InputFormat {
    private static final String REMEDY = "the columns were inferred from samples, and a job that reads or writes a "
            + "stream cannot start again; declare them with --schema, or use --all-text or, for a file, "
            + "--infer-from-all";

    public GuessedInput {
        marks = List.copyOf(marks);
    }

    static JobException empty() {
        return new JobException("the input is empty, so it names no columns; declare them");
    }

    @Override
    public Schema schema(Supplier<Head> head) {
        return findings.schema();
    }

    @Override
    public Supplier<ChunkParser> open(Schema schema, JobContext context) {
        return watching(reader.open(schema, context));
    }

    @Override
    public Supplier<ChunkParser> open(Schema schema, List<Integer> needed, JobContext context) {
        return watching(reader.open(schema, needed, context));
    }

    @Override
    public boolean mayOmitColumns() {
        return reader.mayOmitColumns();
    }

    private Supplier<ChunkParser> watching(Supplier<ChunkParser> parsers) {
        return () -> new Watcher(this, parsers.get());
    }

    /// Stands in for each chunk, to learn where the parser keeps its text.
    private static final class Watcher implements ChunkParser {
        private final GuessedInput input;
        private final ChunkParser parser;
        private String object = "";
        private Supplier<String> text = () -> "";

        Watcher(GuessedInput input, ChunkParser parser) {
            this.input = input;
            this.parser = parser;
        }

        @Override
        public void claim(String name, Chunk chunk) {
            object = name;
            parser.claim(name, new ForwardingChunk(chunk) {

                @Override
                public void moveTo(byte[] target, int offset) {
                    int length = chunk.length();
                    chunk.moveTo(target, offset);
                    text = () -> new String(target, offset, length, ISO_8859_1);
                }
            });
        }

        @Override
        public Batch parse() {
            try {
                return parser.parse();
            } catch (BadRecordException e) {
                boolean misfit = input.partial && e.isMisfit();
                if (input.repeatable && (misfit || input.marks.stream().anyMatch(text.get()::contains))) {
                    throw new WrongGuessException(e.position().toString(), text.get(), e);
                }
                throw misfit ? e.advising(REMEDY) : e;
            } catch (Habits.UnseenMark e) {
                var fault = new JobException(object + ": " + e.getMessage(), e);
                throw input.repeatable ? new WrongGuessException(object, text.get(), fault) : fault;
            }
        }
    }
}
