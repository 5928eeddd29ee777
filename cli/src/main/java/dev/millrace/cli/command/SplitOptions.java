package dev.millrace.cli.command;

import dev.millrace.cli.report.Units;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.FileType;
import dev.millrace.core.job.Sink;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.split.Partitioning;
import dev.millrace.core.split.SplitSink;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Location;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/// The options that make `copy` write several files.
final class SplitOptions {
    /// Each partition's rows of a slice are compressed and written apart, so many partitions need large slices.
    private static final int PARTITIONED_SLICE_BYTES = 1 << 20;

    private static final int MIN_FILE_BYTES = 1 << 10;

    private final Supplier<Optional<String>> partitionBy;
    private final Supplier<Optional<String>> maxFileSize;

    SplitOptions(Arguments arguments) {
        partitionBy = arguments.option(
                "--partition-by COLUMNS",
                String.class,
                "Write DST/column=value/ directories, or a file for each " + Partitioning.PLACEHOLDER + " in DST.");
        maxFileSize =
                arguments.option("--max-file-size SIZE", String.class, "Write numbered files of at most this size.");
    }

    /// Whether the destination is to be split, or looks as if it were.
    boolean appliesTo(String destination) {
        return partitionBy.get().isPresent()
                || maxFileSize.get().isPresent()
                || destination.contains(Partitioning.PLACEHOLDER);
    }

    Resources resources() {
        return partitionBy.get().isPresent()
                ? Resources.defaults().withSliceBytes(PARTITIONED_SLICE_BYTES)
                : Resources.defaults();
    }

    /// @param to the format as the user has spelled it
    Sink sink(Location location, Optional<String> to, EncodingOptions output, WriteMode mode) {
        location.store().requireWritable();
        String key = location.key();
        if (location.store() instanceof StandardStreams
                || key.matches("/dev/(null|std\\w+|fd/\\d+)")
                || Glob.isPattern(key)) {
            throw notFiles();
        }
        Partitioning partitioning = partitioning(key, to);
        FileType type = to.map(FileType::parse)
                .orElse(FileType.UNKNOWN)
                .orElse(FileType.ofKey("f" + partitioning.extensions()));
        long maxBytes = maxFileSize.get().map(Units::parseBytes).orElse(0L);
        if (maxFileSize.get().isPresent() && maxBytes < MIN_FILE_BYTES) {
            throw new UsageException("--max-file-size must be at least 1K");
        }
        return new SplitSink(location.store(), partitioning, maxBytes, output.encoding(type), SplitSink.Mode.of(mode));
    }

    static UsageException notFiles() {
        return new UsageException(
                "--partition-by and --max-file-size need a path, s3:// or gs:// location without wildcards");
    }

    private Partitioning partitioning(String key, Optional<String> to) {
        List<String> columns = partitionBy.get().stream()
                .flatMap(names -> Arrays.stream(names.split(",", -1)))
                .map(String::strip)
                .toList();
        boolean byId = key.contains(Partitioning.PLACEHOLDER);
        if (!byId && !columns.isEmpty()) {
            String format = to.orElseThrow(
                    () -> new UsageException("with --partition-by the destination is a directory, so name"
                            + " the format with --to; or put " + Partitioning.PLACEHOLDER + " in the name of a file"));
            return new Partitioning.Hive(key, "." + extensions(format), columns, columns);
        }
        if (byId && columns.isEmpty()) {
            throw new UsageException(Partitioning.PLACEHOLDER + " in the destination needs --partition-by");
        }
        if (key.isEmpty() || key.endsWith("/")) {
            throw new UsageException("the destination must end in the name of a file, such as part.csv");
        }
        return byId ? new Partitioning.ById(key, columns, List.of()) : new Partitioning.None(key);
    }

    /// `CSVWithNames.gz` makes `csv.gz`, so that readers know the files by their names.
    private static String extensions(String format) {
        return format.toLowerCase(Locale.ROOT)
                .replaceFirst("withnames(andtypes)?", "")
                .replace("tabseparated", "tsv")
                .replace("jsoneachrow", "ndjson");
    }
}
