package dev.millrace.testkit.google.load;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.testkit.google.bigquery.RowFile;
import dev.millrace.testkit.google.bigquery.Rows;
import dev.millrace.testkit.google.disk.Disk;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.schema.TableSchema;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.settings.Limits;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.apache.avro.AvroRuntimeException;

/// Reads the files of one load into rows.
public final class FileLoader {
    /// The `skipped` messages describe the first of the bad records.
    public record Loaded(Rows rows, long badRecords, List<String> skipped) {}

    private interface FileStep<T> {
        T run() throws IOException;
    }

    private final List<SourceFile> files;
    private final LoadOptions options;
    private final Limits limits;

    public FileLoader(List<SourceFile> files, LoadOptions options, Limits limits) {
        this.files = files;
        this.options = options;
        this.limits = limits;
    }

    /// Checks the files' sizes and framing, and returns the stored bytes of each piece that one worker must read
    /// alone. Call it before [#read].
    public List<Long> split() {
        limits.check(Limit.FILES_PER_LOAD, files.size(), "files");
        limits.check(
                Limit.BYTES_PER_LOAD,
                files.stream().mapToLong(file -> file.content().size()).sum(),
                "bytes in a load");
        var bad = new BadRecords(0);
        var units = new ArrayList<Long>();
        var compression = new HashSet<Boolean>();
        for (SourceFile file : files) {
            boolean gzip = attempt(file, bad, file::isGzip);
            compression.add(gzip);
            if (compression.size() > 1) {
                throw ApiException.invalid("Cannot load a mix of compressed and uncompressed files in one job.");
            }
            units.addAll(
                    options.format() == LoadOptions.Format.AVRO
                            ? attempt(file, bad, () -> AvroContainer.scan(file).blocks())
                            : splitText(file.content().size(), gzip));
        }
        return units;
    }

    private List<Long> splitText(long size, boolean gzip) {
        if (gzip) {
            limits.check(Limit.GZIP_FILE_BYTES, size, "bytes in a gzip file");
            return List.of(size);
        }
        if (options.format() == LoadOptions.Format.CSV && options.csv().quotedNewlines()) {
            limits.check(Limit.QUOTED_NEWLINE_FILE_BYTES, size, "bytes in a file with quoted newlines");
            return List.of(size);
        }
        limits.check(Limit.PLAIN_FILE_BYTES, size, "bytes in a file");
        long piece = limits.get(Limit.SPLIT_BYTES);
        return LongStream.iterate(size, rest -> rest > 0, rest -> rest - piece)
                .mapToObj(rest -> Math.min(rest, piece))
                .toList();
    }

    /// The schema of the alphabetically last file, if the format carries one.
    public Optional<TableSchema> ownSchema() {
        if (options.format() != LoadOptions.Format.AVRO) {
            return Optional.empty();
        }
        SourceFile last = Collections.max(files, Comparator.comparing(SourceFile::uri));
        JsonNode json = attempt(
                last,
                new BadRecords(0),
                () -> new AvroTypes(options).describe(AvroContainer.scan(last).schema()));
        return Optional.of(TableSchema.parse(json, limits));
    }

    /// Reads the files in parallel. Nothing is left on disk if that fails.
    public Loaded read(Target target, Instant ingestion, Disk disk) throws IOException {
        var bad = new BadRecords(options.maxBadRecords());
        FormatReader reader = reader(new Binding(target.given(), target.schema()), bad);
        int threads = Runtime.getRuntime().availableProcessors();
        try (var output = new RowFile(disk);
                ExecutorService workers = Executors.newFixedThreadPool(threads)) {
            List<Future<SourceFile>> reads = files.stream()
                    .map(file -> workers.submit(() -> attempt(file, bad, () -> {
                        var rows = new RowWriter(target, output, ingestion);
                        reader.read(file, rows);
                        rows.flush();
                        return file;
                    })))
                    .toList();
            try {
                awaitAll(reads);
            } finally {
                workers.shutdownNow();
            }
            return new Loaded(output.finish(), bad.count(), bad.messages());
        }
    }

    private FormatReader reader(Binding columns, BadRecords bad) {
        return switch (options.format()) {
            case CSV -> new CsvReader(columns, options, bad, limits.get(Limit.TEXT_ROW_BYTES));
            case NEWLINE_DELIMITED_JSON -> new NdjsonReader(columns, options, bad, limits.get(Limit.TEXT_ROW_BYTES));
            case AVRO -> new AvroReader(columns, options, bad, limits.get(Limit.AVRO_BLOCK_BYTES));
        };
    }

    private static void awaitAll(List<Future<SourceFile>> reads) throws IOException {
        try {
            for (Future<SourceFile> read : reads) {
                read.get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof ApiException refusal ? refusal : new IllegalStateException(e.getCause());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The job was stopped");
        }
    }

    private static <T> T attempt(SourceFile file, BadRecords bad, FileStep<T> step) {
        try {
            return step.run();
        } catch (NoSuchFileException _) {
            throw ApiException.notFound("Not found: URI " + file.uri());
        } catch (CharacterCodingException _) {
            throw bad.fatal(file, "Invalid UTF-8");
        } catch (IOException | AvroRuntimeException e) {
            throw bad.fatal(file, requireNonNullElse(e.getMessage(), e.toString()));
        }
    }
}
