package dev.millrace.cli.command;

import dev.millrace.cli.report.Terminal;
import dev.millrace.cli.report.Units;
import dev.millrace.core.engine.ResumeState;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Locations;
import dev.millrace.core.file.StoreLeftovers;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.FileType;
import dev.millrace.core.job.Leftovers;
import dev.millrace.core.job.NullSink;
import dev.millrace.core.job.ResumableSink;
import dev.millrace.core.job.Sink;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.Location;
import dev.millrace.core.warehouse.WarehouseProvider;
import dev.millrace.embulk.EmbulkConfig;
import dev.millrace.embulk.Invocation;
import dev.millrace.sql.catalog.AbandonedRows;
import dev.millrace.sql.catalog.Catalog;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/// `millrace cleanup`.
final class CleanupCommand implements Command {
    private static final String USUAL_AGE = "24h";

    private final Arguments arguments = new Arguments(
            "cleanup",
            "Discards what failed or killed runs have staged for a destination. Published rows stay.",
            "  millrace cleanup s3://lake/month.parquet --resume month.state",
            "  millrace cleanup nightly.yml -r nightly.state",
            "  millrace cleanup s3://lake/month.parquet --older-than 2h");
    private final Supplier<String> target =
            arguments.positional("DST|JOB.yml", "The destination of a copy, or a config.");
    private final Supplier<Optional<Path>> state =
            arguments.option(JobOptions.RESUME, Path.class, "Discard the job that has this state, and no other.");
    private final Supplier<Optional<String>> age = arguments.option(
            "--older-than AGE",
            String.class,
            "Without a state: take a job for dead after this long without a sign of life, as in 30m (default: "
                    + USUAL_AGE + ").");
    private final Supplier<Optional<String>> staging = arguments.option(
            "--staging LOCATION", String.class, "gs://bucket/prefix, through which BigQuery was loaded.");
    private final CatalogOption tables = new CatalogOption(arguments);
    private final ConfigOptions config = new ConfigOptions(arguments);
    private final LogOption level = new LogOption(arguments);

    @Override
    public Arguments arguments() {
        return arguments;
    }

    @Override
    public void run(Terminal terminal) {
        if (state.get().isPresent() && age.get().isPresent()) {
            throw new UsageException("a state names what its job has left, so --older-than does not apply");
        }
        Log log = level.on(terminal);
        Leftovers leftovers = leftovers();
        log.log(
                Log.Level.INFO,
                state.get().map(path -> discard(path, leftovers, log)).orElseGet(() -> sweep(leftovers, log)));
    }

    private static String discard(Path path, Leftovers leftovers, Log log) {
        if (!Files.exists(path)) {
            return "There is no state at " + path + ", and so nothing to discard";
        }
        try (var resume = ResumeState.forCleanup(path);
                var context = new JobContext(Resources.defaults(), log, resume.journal())) {
            resume.discard(leftovers, context);
        }
        return "Discarded the job of " + path;
    }

    private String sweep(Leftovers leftovers, Log log) {
        String silence = age.get().orElse(USUAL_AGE);
        Instant before = Instant.now().minus(Units.parseDuration(silence));
        try (var context = new JobContext(Resources.defaults(), log)) {
            return "Removed " + leftovers.sweep(before, context) + " staged files, uploads or tables; those of a job "
                    + "that may still run stay until they are older than " + silence;
        }
    }

    private Leftovers leftovers() {
        String name = target.get();
        if (Invocation.namesConfig(name)) {
            return of(
                    EmbulkConfig.load(config.invocation(name, null, null)).job().sink());
        }
        if (name.equals(CopyCommand.NOWHERE)) {
            return new NullSink();
        }
        if (TableCopy.isTable(name)) {
            return new AbandonedRows(new Catalog(tables.directory()));
        }
        var options = new WarehouseProvider.Options(
                WriteMode.APPEND,
                FileType.UNKNOWN,
                staging.get().map(Locations::parse).orElse(null));
        return WarehouseProvider.sinkFor(name, options).map(CleanupCommand::of).orElseGet(() -> {
            Location location = Locations.parse(name);
            location.store().requireWritable();
            return new StoreLeftovers(location.store(), location.key().replaceFirst("(?s)\\{_partition_id}.*", ""));
        });
    }

    private static Leftovers of(Sink sink) {
        return sink instanceof ResumableSink resumable ? resumable.leftovers() : new NullSink();
    }
}
