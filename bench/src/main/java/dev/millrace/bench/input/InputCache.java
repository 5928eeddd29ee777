package dev.millrace.bench.input;

import dev.millrace.bench.host.FileTrees;
import dev.millrace.testkit.ClickHouse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/// Generates each input once. A summary is written last and named after a sample of the generator's output, so
/// neither an interrupted run nor a changed generator leaves files that pass for current.
public final class InputCache {
    private static final int SAMPLE_ROWS = 1000;

    private final Path directory;
    private final double scale;

    public InputCache(Path root, double scale) {
        this.directory = scale == 1 ? root : root.resolve("scale-" + scale);
        this.scale = scale;
    }

    /// Where the inputs of this scale are.
    public Path directory() {
        return directory;
    }

    public Dataset get(Input input) throws IOException {
        List<String> files = input.fileNames(scale);
        Path summaries = answers(directory, input);
        String fingerprint = fingerprint(input, files.size());
        Path summary = summaries.resolve(fingerprint + ".properties");
        if (!Files.exists(summary) || !files.stream().map(directory::resolve).allMatch(Files::exists)) {
            System.err.println("Generating " + directory.resolve(input.pattern()));
            FileTrees.delete(summaries);
            FileTrees.delete(directory.resolve(input.label()));
            Summary generated = generate(input, files);
            Files.createDirectories(summaries);
            generated.save(summary);
        }
        long bytes = 0;
        for (String file : files) {
            bytes += Files.size(directory.resolve(file));
        }
        return new Dataset(input, directory, files, bytes, fingerprint, Summary.load(summary));
    }

    /// Where the right answers about an input are kept. It is emptied when the input is generated anew.
    static Path answers(Path directory, Input input) {
        return directory.resolve("expected").resolve(input.label());
    }

    private Summary generate(Input input, List<String> files) throws IOException {
        var generator = new CsvGenerator(input.shape(), input.dialect());
        for (String name : files) {
            Path file = directory.resolve(name);
            Files.createDirectories(file.getParent());
            try (OutputStream out = input.dialect().compress(Files.newOutputStream(file))) {
                generator.write(input.rowsPerFile(scale), out);
            }
            if (input.format() != Format.CSV) {
                convert(file, input);
            }
        }
        return generator.summary();
    }

    private static void convert(Path file, Input input) throws IOException {
        Path csv = Files.move(file, file.resolveSibling("unconverted"), StandardCopyOption.REPLACE_EXISTING);
        ClickHouse.query(
                "INSERT INTO FUNCTION file(%s, %s) SELECT * FROM file(%s, CSV, %s) SETTINGS %s"
                        .formatted(
                                ClickHouse.literal(file.toString()),
                                input.format().clickHouseName(),
                                ClickHouse.literal(csv.toString()),
                                ClickHouse.literal(input.shape().schema()),
                                "output_format_parquet_compression_method = 'snappy'"),
                "CSV");
        Files.delete(csv);
    }

    private String fingerprint(Input input, int files) throws IOException {
        var crc = new CRC32();
        new CsvGenerator(input.shape(), input.dialect())
                .write(SAMPLE_ROWS, new CheckedOutputStream(OutputStream.nullOutputStream(), crc));
        return "%dx%d-%08x".formatted(files, input.rowsPerFile(scale), crc.getValue());
    }
}
