package dev.millrace.formats.infer;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.read.CsvInput;
import dev.millrace.formats.json.read.NdjsonInput;
import java.util.List;
import java.util.function.Supplier;

/// A format whose columns are inferred from the start of the first object. No type is chosen that would change a value
/// there, and a later value that does not fit, or would change, is an error.
public final class InferredInput implements InputFormat {
    private static final String REMEDY =
            "the columns were inferred from the start of the input, so if the data is right, declare the structure";

    private final Inference inference;

    private InferredInput(Inference inference) {
        this.inference = inference;
    }

    /// @param input declares no columns
    public static InputFormat of(CsvInput input) {
        return new InferredInput(new CsvInference(input));
    }

    /// @param input declares no columns
    public static InputFormat of(NdjsonInput input) {
        return new InferredInput(new JsonInference(input));
    }

    @Override
    public Schema schema(Supplier<Head> head) {
        return inference.infer(head.get());
    }

    @Override
    public boolean mayOmitColumns() {
        return inference.input().mayOmitColumns();
    }

    @Override
    public Supplier<ChunkParser> open(Schema schema, JobContext context) {
        return explaining(inference.reading(schema).open(schema, context));
    }

    @Override
    public Supplier<ChunkParser> open(Schema schema, List<Integer> needed, JobContext context) {
        return explaining(inference.reading(schema).open(schema, needed, context));
    }

    private static Supplier<ChunkParser> explaining(Supplier<ChunkParser> parsers) {
        return () -> new Explaining(parsers.get());
    }

    private record Explaining(ChunkParser parser) implements ChunkParser {
        @Override
        public void claim(String object, Chunk chunk) {
            parser.claim(object, chunk);
        }

        @Override
        public Batch parse() {
            try {
                return parser.parse();
            } catch (BadRecordException e) {
                throw e.advising(REMEDY);
            }
        }
    }
}
