package dev.millrace.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;

/// What the targets of `scripts/fuzz` share. They work in the current directory.
public final class Fuzzing {
    private Fuzzing() {}

    /// Adds inputs to the corpus from which the fuzzer starts.
    public static void seed(int count, IntFunction<byte[]> input) throws IOException {
        Path corpus = Files.createDirectories(Path.of("corpus"));
        for (int i = 0; i < count; i++) {
            Files.write(corpus.resolve("seed-" + i), input.apply(i));
        }
    }

    /// Returns a file with this content, which the next call replaces.
    public static Path file(byte[] content) throws IOException {
        return Files.write(Path.of("input").toAbsolutePath(), content);
    }
}
