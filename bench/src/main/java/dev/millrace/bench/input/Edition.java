package dev.millrace.bench.input;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.UnaryOperator;

/// A dataset of one plain file, with every `interval`th line edited.
public record Edition(String name, Charset charset, int interval, UnaryOperator<String> edit) {
    /// Returns the file, which is written once and kept as long as the dataset.
    public Path of(Dataset dataset) throws IOException {
        Path file = InputCache.answers(dataset.directory(), dataset.input()).resolve(name + ".csv");
        if (!Files.exists(file)) {
            Path draft = file.resolveSibling("draft");
            try (BufferedReader in = Files.newBufferedReader(
                            dataset.directory().resolve(dataset.input().pattern()));
                    Writer out = Files.newBufferedWriter(draft, charset)) {
                long number = 0;
                for (String line = in.readLine(); line != null; line = in.readLine()) {
                    out.append(++number % interval == 0 ? edit.apply(line) : line)
                            .append('\n');
                }
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return file;
    }
}
