package dev.millrace.formats.csv.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.scan.Kernels;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.BooleanSupplier;

/// Parses made-up rows of a job's own types, so that the JIT compiles the hot loops on a core that would stand idle.
final class Rehearsal implements Chunk {
    private static final int SAMPLE_BYTES = 64 << 10;
    private static final int MAX_PASSES = 1000;
    private static final int MAX_COLUMNS = 32;

    private final byte[] sample;

    private Rehearsal(Schema schema) {
        var random = new SplittableRandom(1);
        var text = new ByteOutput();
        while (text.size() < SAMPLE_BYTES / 16) {
            var row = new StringJoiner(",", "", "\n");
            schema.fields().forEach(field -> row.add(value(field.type(), random)));
            text.write(row.toString().getBytes(UTF_8));
        }
        while (text.size() < SAMPLE_BYTES) {
            text.write(text.toByteArray());
        }
        this.sample = text.toByteArray();
    }

    /// Goes on for as long as `waiting` holds, up to a limit.
    static void run(Schema declared, BooleanSupplier waiting) {
        Kernels.warmUp();
        var schema = new Schema(declared.fields().stream()
                .limit(MAX_COLUMNS)
                .map(Rehearsal::simplified)
                .toList());
        var layout = new CsvInput.Layout(0, CsvInput.Header.NONE, false, false);
        var input = new CsvInput(
                schema, CsvDialect.RFC_4180, layout, new CsvInput.Nulls("\\N", false, true), Map.of(), Map.of());
        ChunkParser parser = input.open(schema, Kernels::current, new Meter()).get();
        var chunk = new Rehearsal(schema);
        for (int pass = 0; pass < MAX_PASSES && waiting.getAsBoolean(); pass++) {
            parser.claim("rehearsal", chunk);
            parser.parse();
        }
    }

    /// The rarer types stand in as strings.
    private static Field simplified(Field field) {
        DataType type = field.type();
        boolean common =
                type instanceof DataType.Int || type instanceof DataType.Floating || type instanceof DataType.Date;
        return common ? field : new Field(field.name(), DataType.STRING, field.nullable());
    }

    private static String value(DataType type, SplittableRandom random) {
        return switch (type) {
            case DataType.Int integer ->
                Integer.toString(random.nextInt(Math.min(1 << 22, 1 << Math.min(30, integer.bits() - 1))));
            case DataType.Floating _ -> Double.toString(random.nextInt(100_000) / 100.0);
            case DataType.Date _ -> "2020-01-02";
            default -> "\"text\"";
        };
    }

    @Override
    public int length() {
        return sample.length;
    }

    @Override
    public boolean isLast() {
        return false;
    }

    @Override
    public void moveTo(byte[] target, int offset) {
        System.arraycopy(sample, 0, target, offset, sample.length);
    }
}
