package dev.millrace.bench.input;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;

/// What a table holds, as noted while it was generated.
public record Summary(long rows, List<ColumnSummary> columns) {
    /// @param values how many are not NULL
    /// @param checksum the wrapping sum of one number for each value: an integer itself, the bits of a double, the
    ///     days or microseconds since 1970, or the CRC-32 of text
    /// @param max the greatest text in byte order, or that number for the greatest value; empty if there is none
    public record ColumnSummary(long values, long checksum, String max) {}

    void save(Path file) throws IOException {
        var properties = new Properties();
        properties.setProperty("rows", Long.toString(rows));
        for (int i = 0; i < columns.size(); i++) {
            ColumnSummary column = columns.get(i);
            properties.setProperty("column." + i, column.values() + " " + column.checksum() + " " + column.max());
        }
        try (Writer out = Files.newBufferedWriter(file)) {
            properties.store(out, "Each column: values that are not NULL, checksum, max");
        }
    }

    static Summary load(Path file) throws IOException {
        var properties = new Properties();
        try (Reader in = Files.newBufferedReader(file)) {
            properties.load(in);
        }
        List<ColumnSummary> columns = IntStream.range(0, properties.size() - 1)
                .mapToObj(i -> properties.getProperty("column." + i).split(" ", 3))
                .map(parts -> new ColumnSummary(Long.parseLong(parts[0]), Long.parseLong(parts[1]), parts[2]))
                .toList();
        return new Summary(Long.parseLong(properties.getProperty("rows")), columns);
    }
}
