package dev.millrace.testkit.google.bigquery;

import dev.millrace.testkit.google.disk.Disk;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/// Collects [Rows]. Closing it unfinished deletes them. It is not thread-safe.
public final class RowFile implements Closeable {
    private final Path file;
    private final Path keys;
    private final OutputStream lines;
    private final Writer keyLines;
    private final Map<String, Long> partitions = new TreeMap<>();
    private long count;
    private long bytes;
    private boolean finished;

    public RowFile(Disk disk) throws IOException {
        this.file = disk.newFile();
        this.keys = disk.newFile();
        this.lines = new BufferedOutputStream(Files.newOutputStream(file), 1 << 18);
        this.keyLines = Files.newBufferedWriter(keys);
    }

    /// Adds a line with its line feed. The `partition` is empty if the table has none.
    public void add(byte[] text, int offset, int length, String partition) throws IOException {
        lines.write(text, offset, length);
        count++;
        bytes += length;
        if (!partition.isEmpty()) {
            keyLines.append(partition).append('\n');
            partitions.merge(partition, 1L, Long::sum);
        }
    }

    public Rows finish() throws IOException {
        finished = true;
        close();
        return new Rows(file, keys, count, bytes, partitions);
    }

    @Override
    public void close() throws IOException {
        lines.close();
        keyLines.close();
        if (!finished) {
            Disk.delete(file);
            Disk.delete(keys);
        }
    }
}
