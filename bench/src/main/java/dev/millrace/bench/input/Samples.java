package dev.millrace.bench.input;

import java.io.ByteArrayOutputStream;
import java.io.IOException;

/// The first rows of an input as plain CSV in memory, for microbenchmarks.
public final class Samples {
    private Samples() {}

    public static byte[] rows(Input input, int count) throws IOException {
        var out = new ByteArrayOutputStream();
        new CsvGenerator(input.shape(), Dialect.PLAIN).write(count, out);
        return out.toByteArray();
    }

    /// The fewest whole rows that have at least `count` bytes.
    public static byte[] bytes(Input input, int count) throws IOException {
        var generator = new CsvGenerator(input.shape(), Dialect.PLAIN);
        var out = new ByteArrayOutputStream();
        while (out.size() < count) {
            generator.write(1, out);
        }
        return out.toByteArray();
    }
}
