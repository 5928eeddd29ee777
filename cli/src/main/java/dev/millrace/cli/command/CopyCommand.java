package dev.millrace.cli.command;

import dev.millrace.cli.report.Terminal;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileLayout;
import dev.millrace.core.file.FileSink;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.file.Locations;
import dev.millrace.core.file.NamedDecoding;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.FileType;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.NullSink;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Source;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Location;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `millrace copy`.
@Command(
        name = "copy",
        description = "Loads SRC into DST. Formats and codecs come from the names unless given.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  millrace copy orders.csv orders.ndjson.gz --schema 'id UInt32, note Nullable(String)'",
            "  millrace copy 's3://lake/day-{01..31}.csv.gz' s3://lake/month.tsv --all-text"
        })
final class CopyCommand implements Runnable {
    private static final String NOWHERE = "null:";
    private static final FileType CSV = new FileType("csv", List.of());

    private final Terminal terminal;

    @Parameters(index = "0", paramLabel = "SRC", description = "A file, glob, directory, s3://bucket/key, or - .")
    private String source = "";

    @Parameters(index = "1", paramLabel = "DST", description = "A file, s3://bucket/key, - , or null: to check only.")
    private String destination = "";

    @Option(names = "--from", paramLabel = "FORMAT", description = "csv, tsv or a ClickHouse name; add .gz for gzip.")
    private String from = "";

    @Option(names = "--to", paramLabel = "FORMAT", description = "csv, tsv, ndjson or a ClickHouse name; add .gz too.")
    private String to = "";

    @Option(names = "--mode", paramLabel = "MODE", description = "create (refuses an existing DST), append or replace.")
    private WriteMode mode = WriteMode.CREATE;

    @Mixin
    private final InputOptions input = new InputOptions();

    @Mixin
    private final JobOptions options = new JobOptions();

    CopyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        options.run(new Job(source(), List.of(), sink()), Resources.defaults(), terminal);
    }

    private Source source() {
        Location location = Locations.parse(source);
        var decoding =
                new NamedDecoding(FileType.parse(from), fallback(location), input.readOptions(), input.charset());
        return new FileSource(location.store(), new Glob(location.key()), decoding);
    }

    private Sink sink() {
        if (destination.equals(NOWHERE)) {
            return new NullSink();
        }
        Location location = Locations.parse(destination);
        if (location.key().isEmpty() || location.key().endsWith("/") || Glob.isPattern(location.key())) {
            throw new UsageException("the destination must name one file, not " + Messages.quote(destination));
        }
        FileType type =
                FileType.parse(to).orElse(FileType.ofKey(location.key())).orElse(fallback(location));
        var encoding = new Encoding(type.output("with --to, name"), type.codecs());
        return new FileSink(location.store(), new FileLayout.Single(location.key()), encoding, mode);
    }

    /// A standard stream has no name to go by.
    private static FileType fallback(Location location) {
        return location.store() instanceof StandardStreams ? CSV : FileType.UNKNOWN;
    }
}
