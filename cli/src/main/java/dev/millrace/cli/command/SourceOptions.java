package dev.millrace.cli.command;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.file.Locations;
import dev.millrace.core.file.NamedDecoding;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.Sampling;
import dev.millrace.core.job.Source;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Location;
import dev.millrace.core.table.HiveSource;
import dev.millrace.core.warehouse.WarehouseProvider;
import dev.millrace.embulk.Invocation;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Turns a SRC into a source, by `--from` and the options for reading.
final class SourceOptions {
    private final Supplier<Optional<String>> from;
    private final InputOptions input;

    SourceOptions(Arguments arguments) {
        from = arguments.option(
                "--from FORMAT",
                String.class,
                "csv, tsv, ndjson, parquet, avro or a ClickHouse name; add a codec as in csv.gz.");
        input = new InputOptions(arguments);
    }

    boolean anyGiven() {
        return from.get().isPresent() || input.anyGiven();
    }

    /// Whether the argument of a command that takes either names a config, which leaves no room for these options.
    boolean isConfig(String subject) {
        boolean config = Invocation.namesConfig(subject);
        if (config && anyGiven()) {
            throw new UsageException("a config has its own parser, so the options for reading files do not apply");
        }
        return config;
    }

    boolean infersTypes() {
        return input.infersTypes();
    }

    /// @param repeatable whether the job can start again
    Sampling sampling(boolean repeatable) {
        return new Sampling(input.infersFromAll(), repeatable, List.of(), false, null);
    }

    Source of(String source) {
        return of(source, sampling(false));
    }

    Source of(String source, Sampling sampling) {
        if (TableCopy.isTable(source)) {
            throw new UsageException("to look at a local table, use 'millrace sql'");
        }
        return WarehouseProvider.find(source)
                .map(warehouse -> table(warehouse, source))
                .orElseGet(() -> files(source, sampling));
    }

    private Source table(WarehouseProvider warehouse, String source) {
        if (from.get().isPresent() || input.describesText()) {
            throw new UsageException("a table is no file, so of the options for reading only --schema applies");
        }
        return warehouse.source(
                WarehouseProvider.path(source), input.readOptions(Sampling.ONCE).schema());
    }

    private Source files(String source, Sampling sampling) {
        Location location = Locations.parse(source);
        var decoding = new NamedDecoding(
                stated(from),
                fallback(location),
                FileType.ofKey(location.key()),
                input.readOptions(sampling),
                input.charset());
        return new HiveSource(
                new FileSource(location.store(), new Glob(location.key()), decoding),
                location.key(),
                decoding.options());
    }

    static FileType stated(Supplier<Optional<String>> option) {
        return option.get().map(FileType::parse).orElse(FileType.UNKNOWN);
    }

    /// A standard stream or a device has no name to go by.
    static FileType fallback(Location location) {
        return location.store() instanceof StandardStreams || location.key().matches("/dev/(null|std\\w+|fd/\\d+)")
                ? FileType.parse("csv")
                : FileType.UNKNOWN;
    }
}
