package dev.millrace.cli.command;

import dev.millrace.cli.report.Terminal;
import dev.millrace.core.engine.Engine;
import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.FileLayout;
import dev.millrace.core.file.FileSink;
import dev.millrace.core.file.Locations;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.Sampling;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.NullSink;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Source;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.split.SplitSink;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Location;
import dev.millrace.core.type.Field;
import dev.millrace.core.warehouse.WarehouseProvider;
import dev.millrace.sql.filter.RowQuery;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// `millrace copy`.
final class CopyCommand implements Command {
    static final String NOWHERE = "null:";

    /// Names that would promise something other than what the file holds.
    private static final Pattern NOT_WRITTEN = Pattern.compile("(?i).*\\.(br|zip|lzma)");

    private record Found(boolean ownTypes) {}

    private final Arguments arguments = new Arguments(
            "copy",
            "Loads SRC into DST. Formats come from the names, and the dialect and types from the data, unless given.",
            "  millrace copy export.csv orders.parquet",
            "  millrace copy orders.csv orders.ndjson.gz --schema 'id UInt32, note Nullable(String)'",
            "  millrace copy 's3://lake/day-{01..31}.csv.gz' s3://lake/month.tsv --all-text",
            "  millrace copy day.csv bigquery://acme/sales/orders --staging gs://acme-tmp/loads");
    private final Supplier<String> source = arguments.positional(
            "SRC",
            "A file, glob, directory, s3://, gs:// or http(s):// location, "
                    + "clickhouse://host:port/database/table, table:NAME, or - for stdin.");
    private final Supplier<String> destination = arguments.positional(
            "DST",
            "A file, s3:// or gs:// object, bigquery://project/dataset/table, "
                    + "clickhouse://host:port/database/table, table:NAME, - for stdout, "
                    + "or null: to check only.");
    private final Supplier<Optional<String>> to = arguments.option(
            "--to FORMAT",
            String.class,
            "csv, tsv, ndjson, parquet, avro or a ClickHouse name; add a codec as in csv.gz.");
    private final Supplier<Optional<WriteMode>> mode =
            arguments.option("--mode MODE", WriteMode.class, "create (refuses an existing DST), append or replace.");
    private final Supplier<Optional<String>> staging =
            arguments.option("--staging LOCATION", String.class, "gs://bucket/prefix, through which to load BigQuery.");
    private final EncodingOptions output = new EncodingOptions(arguments);
    private final SplitOptions split = new SplitOptions(arguments);
    private final SourceOptions input = new SourceOptions(arguments);
    private final FilterOptions filter = new FilterOptions(arguments);
    private final CatalogOption catalog = new CatalogOption(arguments);
    private final JobOptions options = new JobOptions(arguments).resumable(this::settings);

    @Override
    public Arguments arguments() {
        return arguments;
    }

    @Override
    public void run(Terminal terminal) {
        options.rejects().follow(writeMode());
        boolean toTable = TableCopy.isTable(destination.get());
        if (toTable
                && (split.appliesTo(destination.get())
                        || staging.get().isPresent()
                        || to.get().isPresent())) {
            throw new UsageException(
                    "a table is no file, so --to, --staging and the options that split files do not apply");
        }
        if (toTable) {
            output.refuseAny();
        }
        boolean fromTable = TableCopy.isTable(source.get());
        if (fromTable && input.anyGiven()) {
            throw new UsageException(
                    "a table has its own columns, so --from, --schema and the other options for reading files "
                            + "do not apply");
        }
        var first = input.sampling(isStaged());
        Attempts.run(first, sampling -> attempt(sampling, toTable || fromTable, terminal), options.log(terminal));
    }

    /// A resumed job infers as the run did that staged its rows.
    private void attempt(Sampling sampling, boolean withTable, Terminal terminal) {
        Function<JobContext, Receipt> work = work(sampling, withTable);
        options.run(
                context -> {
                    Sampling settled = context.journal().recall("sampling", Sampling.class, () -> sampling);
                    return (settled.equals(sampling) ? work : work(settled, withTable)).apply(context);
                },
                split.resources(),
                terminal);
    }

    private Function<JobContext, Receipt> work(Sampling sampling, boolean withTable) {
        RowQuery query = filter.query();
        if (withTable) {
            return TableCopy.of(
                    source.get(),
                    destination.get(),
                    query,
                    writeMode(),
                    () -> source(sampling, () -> TableCopy.columns(destination.get(), catalog.directory())),
                    this::sink,
                    catalog.directory());
        }
        var _ = input.of(source.get(), sampling); // Bad usage is refused before the job starts.
        Sink sink = sink();
        return context -> {
            Source rows = source(sampling, () -> ownColumns(sink, context));
            return Engine.run(query == null ? new Job(rows, List.of(), sink) : query.job(rows, sink), context);
        };
    }

    /// An address may hold a password or a token. The source is also known by its inputs.
    private String settings() {
        return Stream.of(source.get(), destination.get())
                .map(place -> place.replaceFirst("(?is)^((?:http|clickhouse)s?://).*@", "$1")
                        .replaceFirst("(?is)^((?:http|clickhouse)s?://[^?]*)\\?.*", "$1"))
                .collect(Collectors.joining("\0"));
    }

    /// Whether a failed job leaves nothing at the destination, as it would in a pipe or a device.
    private boolean isStaged() {
        var file = new File(destination.get());
        return !destination.get().equals(StandardStreams.KEY)
                && (!file.exists() || file.isFile() || file.isDirectory());
    }

    /// A table that exists reads the text by its own types.
    private Source source(Sampling sampling, Supplier<Optional<List<Field>>> table) {
        Optional<List<Field>> columns =
                input.infersTypes() && writeMode() != WriteMode.CREATE ? table.get() : Optional.empty();
        return input.of(
                source.get(),
                columns.map(own -> sampling.into(own, filter.query() == null)).orElse(sampling));
    }

    /// A table that appears before a job is resumed may be its own.
    private static Optional<List<Field>> ownColumns(Sink sink, JobContext context) {
        Optional<List<Field>> columns = sink.ownColumns(context);
        Found found = context.journal().recall("types", Found.class, () -> new Found(columns.isPresent()));
        return columns.filter(_ -> found.ownTypes);
    }

    private Sink sink() {
        var load = new WarehouseProvider.Options(
                writeMode(),
                SourceOptions.stated(to),
                staging.get().map(Locations::parse).orElse(null));
        Sink sink = WarehouseProvider.sinkFor(destination.get(), load).orElseGet(this::fileSink);
        if (split.appliesTo(destination.get()) && !(sink instanceof SplitSink)) {
            throw SplitOptions.notFiles();
        }
        if (!(sink instanceof FileSink || sink instanceof SplitSink)) {
            output.refuseAny();
        }
        return sink;
    }

    private Sink fileSink() {
        if (staging.get().isPresent()) {
            throw new UsageException("--staging is for a bigquery:// destination only");
        }
        if (destination.get().equals(NOWHERE)) {
            return new NullSink();
        }
        Location location = Locations.parse(destination.get());
        location.store().requireWritable();
        if (NOT_WRITTEN.matcher(destination.get()).matches()) {
            throw new UsageException("cannot write " + Messages.quote(destination.get())
                    + ": the destinations are files, plain or in gzip, zstd, bzip2, xz, lz4 or snappy, "
                    + "tables, BigQuery and ClickHouse");
        }
        if (split.appliesTo(destination.get())) {
            return split.sink(location, to.get(), output, writeMode());
        }
        if (location.key().isEmpty() || location.key().endsWith("/") || Glob.isPattern(location.key())) {
            throw new UsageException("the destination must name one file, not " + Messages.quote(destination.get()));
        }
        FileType type = SourceOptions.stated(to)
                .orElse(FileType.ofKey(location.key()))
                .orElse(SourceOptions.fallback(location));
        return new FileSink(
                location.store(), new FileLayout.Single(location.key()), output.encoding(type), writeMode());
    }

    private WriteMode writeMode() {
        return mode.get().orElse(WriteMode.CREATE);
    }
}
