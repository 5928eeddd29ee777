package dev.millrace.testkit.google.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.testkit.google.disk.Disk;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/// Rows on disk, as lines of canonical JSON. If they are partitioned, `keys` has each row's partition on the same line
/// and `partitions` counts them; otherwise both are empty. Methods that return rows make new files.
public record Rows(Path file, Path keys, long count, long bytes, Map<String, Long> partitions) {
    public static Rows concatenate(List<Rows> parts, Disk disk) throws IOException {
        List<Rows> filled = parts.stream().filter(part -> part.count > 0).toList();
        var partitions = new TreeMap<String, Long>();
        filled.forEach(part -> part.partitions.forEach((key, rows) -> partitions.merge(key, rows, Long::sum)));
        return new Rows(
                join(filled.stream().map(Rows::file).toList(), disk),
                join(filled.stream().map(Rows::keys).toList(), disk),
                filled.stream().mapToLong(Rows::count).sum(),
                filled.stream().mapToLong(Rows::bytes).sum(),
                partitions);
    }

    private static Path join(List<Path> files, Disk disk) throws IOException {
        if (files.size() == 1) {
            return disk.link(files.getFirst());
        }
        Path joined = disk.newFile();
        try (OutputStream out = Files.newOutputStream(joined)) {
            for (Path file : files) {
                Files.copy(file, out);
            }
        }
        return joined;
    }

    /// Keeps the rows of the partitions that are `wanted`.
    public Rows select(Predicate<String> wanted, Disk disk) throws IOException {
        return repartition(key -> wanted.test(key) ? Optional.of(key) : Optional.empty(), disk);
    }

    /// Moves the rows of each partition to the one that `move` names, or drops them if it names none.
    public Rows repartition(Function<String, Optional<String>> move, Disk disk) throws IOException {
        try (var output = new RowFile(disk);
                BufferedReader lines = Files.newBufferedReader(file);
                BufferedReader keyLines = Files.newBufferedReader(keys)) {
            for (String key = keyLines.readLine(); key != null; key = keyLines.readLine()) {
                byte[] line = (lines.readLine() + "\n").getBytes(UTF_8);
                Optional<String> target = move.apply(key);
                if (target.isPresent()) {
                    output.add(line, 0, line.length, target.get());
                }
            }
            return output.finish();
        }
    }

    /// Counts the rows of a partition, or all if the decorator is empty.
    public long count(String decorator) {
        return decorator.isEmpty() ? count : partitions.getOrDefault(decorator, 0L);
    }

    public void delete() {
        Disk.delete(file);
        Disk.delete(keys);
    }
}
