package dev.millrace.embulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.millrace.core.error.JobException;
import dev.millrace.embulk.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/// A seed config and a file for it to read, laid out as by `embulk example`.
public final class Example {
    private static final String ROWS = """
            id,account,time,purchase,comment
            1,40213,2026-03-02 09:14:07,2026-03-02,first order
            2,18870,2026-03-02 17:45:51,2026-03-03,"two boxes, one pallet"
            3,27456,2026-03-03 02:20:33,2026-03-03,"marked ""fragile\"""
            4,11902,2026-03-04 11:58:00,2026-03-05,
            """;

    private Example() {}

    /// Returns the seed's path. Overwrites nothing.
    public static Path create(Path directory) {
        Path seed = directory.resolve("seed.yml");
        Path sample = directory.resolve("csv/sample_01.csv.gz");
        for (Path file : List.of(seed, sample)) {
            if (Files.exists(file)) {
                throw new JobException(file + " already exists; name another directory");
            }
        }
        String prefix =
                directory.toAbsolutePath().normalize().resolve("csv/sample_").toString();
        Settings config = new Settings()
                .put("in", new Settings().put("type", "file").put("path_prefix", prefix))
                .put("out", new Settings().put("type", "stdout"));
        try {
            Files.createDirectories(directory.resolve("csv"));
            try (var gzip = new GZIPOutputStream(Files.newOutputStream(sample, CREATE_NEW))) {
                gzip.write(ROWS.getBytes(UTF_8));
            }
            return Files.writeString(seed, config.yaml(), CREATE_NEW);
        } catch (IOException e) {
            throw JobException.cannot("write the example to " + directory, e);
        }
    }
}
