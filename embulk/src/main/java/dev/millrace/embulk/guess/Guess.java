package dev.millrace.embulk.guess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.fetch.WholeObject;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.file.FileReadPlan;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.embulk.config.ConfigText;
import dev.millrace.embulk.config.ConfigTree;
import dev.millrace.embulk.config.Document;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Settings;
import dev.millrace.embulk.format.FileReading;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.formats.charset.Transcoding;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.guess.Findings;
import dev.millrace.formats.guess.GuessedInput;
import dev.millrace.formats.infer.InferredColumn;
import dev.millrace.formats.parse.Notation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Completes the `decoders` and `parser` of a seed config.
public final class Guess {
    private static final int TRIAL_ROWS = 100_000;
    private static final String ESCAPED_NULL = "\\N";
    private static final Map<String, String> DECODERS = Map.of(
            "gz", "gzip", "gzip", "gzip", "bz2", "bzip2", "xz", "xz", "zst", "zstd", "lz4", "lz4", "snappy", "snappy",
            "sz", "sz");
    private static final Map<String, String> PARSERS = Map.of(
            "csv", "csv", "tsv", "csv", "json", "json", "jsonl", "json", "ndjson", "json", "parquet", "parquet", "avro",
            "avro");

    private final Seed seed;
    private final JobContext context;
    private final StoreSpec store;
    private final List<ObjectInfo> objects;
    private final List<String> decoders;
    private final String parser;
    private final List<GuessedColumn> columns = new ArrayList<>();
    private final Findings.@Nullable Delimited delimited;
    private final @Nullable String nullString;

    private Guess(Seed seed, JobContext context) {
        this.seed = seed;
        this.context = context;
        this.store = seed.files().store();
        this.objects = seed.files().selector().select(context.get(store), context);
        ObjectInfo first = objects.stream()
                .filter(object -> object.size() != 0)
                .findFirst()
                .orElseThrow(() -> new JobException("there is nothing to guess from: the input has no content"));
        this.decoders = seed.decoders() != null ? seed.decoders() : decodersOf(first);
        List<Codec> codecs = Stream.concat(
                        readBack(new Settings().put("decoders", decoderList()), FileReading::decoders).stream(),
                        Transcoding.forCharset(seed.charset()).stream())
                .toList();
        this.parser = seed.parser().isEmpty() ? parserOf(first, codecs) : seed.parser();
        Findings findings = infer(first, codecs);
        this.delimited = findings.delimited();
        this.nullString = nullString(findings);
        if (delimited != null && delimited.dialect().backslashSequences()) {
            context.log().log(
                    Log.Level.WARN,
                    "The csv parser keeps sequences such as \\t as they are written; copy and sql can decode them");
        }
        for (InferredColumn column : findings.columns()) {
            boolean unnamed = delimited != null && !delimited.header();
            columns.add(GuessedColumn.of(
                    unnamed ? "c" + columns.size() : column.field().name(), column));
        }
    }

    /// Returns what to lay over the config. It holds no option that the config has already.
    public static Settings of(ConfigTree config, JobContext context) {
        Optional<Seed> seed = Document.read(config, Seed::read).value();
        if (seed.isEmpty()) {
            return new Settings();
        }
        var guess = new Guess(seed.get(), context);
        if (!seed.get().stated().contains("columns")) {
            guess.loosenUntilReadable();
        }
        return new Settings()
                .put("in", guess.settings(seed.get().stated(), seed.get().decoders() == null));
    }

    private List<String> decodersOf(ObjectInfo object) {
        String named = DECODERS.get(object.key().substring(object.key().lastIndexOf('.') + 1));
        if (named != null) {
            return List.of(named);
        }
        return head(object, List.of()).startsWith("\u001F\u008B") ? List.of("gzip") : List.of();
    }

    private String parserOf(ObjectInfo object, List<Codec> codecs) {
        String named = PARSERS.get(FileType.ofKey(object.key()).format());
        return named != null ? named : head(object, codecs).stripLeading().startsWith("{") ? "json" : "csv";
    }

    private String head(ObjectInfo object, List<Codec> codecs) {
        return new String(WholeObject.head(store, object, codecs, context).bytes(), ISO_8859_1);
    }

    private Findings infer(ObjectInfo first, List<Codec> codecs) {
        boolean tabs =
                parser.equals("csv") && FileType.ofKey(first.key()).format().equals("tsv");
        var format = FileType.parse(tabs ? "tsv" : parser.startsWith("json") ? "ndjson" : parser)
                .input(parser.equals("csv") ? seed.dialect() : ReadOptions.NONE, "as the parser's type, name");
        FileReadPlan plan = new FileSource(store, (_, _) -> objects, new Decoding.Fixed(format, codecs)).plan(context);
        if (plan.format() instanceof GuessedInput guessed) {
            return guessed.findings();
        }
        List<InferredColumn> stored = plan.schema().fields().stream()
                .map(field -> new InferredColumn(field, Notation.STANDARD, "", null))
                .toList();
        return new Findings(null, stored, Set.of());
    }

    /// `null_string` applies to text too, so a word such as `NA` does not qualify by standing among numbers.
    private static @Nullable String nullString(Findings findings) {
        String everywhere =
                findings.delimited() == null ? null : findings.delimited().nullText();
        return everywhere == null && findings.nullWords().equals(Set.of(ESCAPED_NULL)) ? ESCAPED_NULL : everywhere;
    }

    /// Inference reads more spellings than a parser's options can name, such as two date formats in one column. So the
    /// guess is tried, and a column that it cannot read becomes text.
    private void loosenUntilReadable() {
        while (true) {
            try {
                readSample();
                return;
            } catch (BadRecordException e) {
                int index = columns.stream()
                        .map(GuessedColumn::name)
                        .toList()
                        .indexOf(e.position().columnName());
                if (index < 0 || columns.get(index).type() == ColumnType.STRING) {
                    context.log().log(Log.Level.WARN, "The guessed config will meet a bad row: " + e.getMessage());
                    return;
                }
                columns.set(index, columns.get(index).asText());
                context.log().log(
                        Log.Level.WARN,
                        "The column " + Messages.quote(columns.get(index).name()) + " is left a string, since "
                                + e.getMessage());
            }
        }
    }

    private void readSample() {
        ReadPlan plan = readBack(settings(Set.of(), true), in -> FileReading.configure(in, store, (_, _) -> objects, 0))
                .source()
                .plan(context);
        try (Feed feed = plan.open(0, objects.size(), context)) {
            Feed.Cursor cursor = feed.newCursor();
            long rows = 0;
            while (rows < TRIAL_ROWS && cursor.claim()) {
                rows += cursor.read().rows();
            }
        }
    }

    private static <T> T readBack(Settings in, Function<Section, T> reader) {
        return Document.read(ConfigTree.parse(new ConfigText("the guess", in.yaml(), List.of())), reader)
                .value();
    }

    private List<Settings> decoderList() {
        return decoders.stream().map(type -> new Settings().put("type", type)).toList();
    }

    private Settings settings(Set<String> leftOut, boolean withDecoders) {
        Settings options = new Settings().put("type", parser);
        if (delimited != null || parser.startsWith("json")) {
            options.put("charset", seed.charset());
        }
        if (delimited != null) {
            addDialect(delimited, options);
        }
        options.put("columns", columns.stream().map(GuessedColumn::settings).toList());
        var in = new Settings();
        if (withDecoders && !decoders.isEmpty()) {
            in.put("decoders", decoderList());
        }
        return in.put("parser", options.without(leftOut));
    }

    /// The escape is always spelled out, since the parser's default misreads RFC 4180.
    private void addDialect(Findings.Delimited found, Settings options) {
        CsvDialect dialect = found.dialect();
        options.put("delimiter", dialect.delimiter());
        if (dialect.quote().isEmpty()) {
            options.putNull("quote").putNull("escape");
        } else {
            options.put("quote", dialect.quote())
                    .put("escape", dialect.escape().isEmpty() ? dialect.quote() : dialect.escape());
        }
        if (nullString != null) {
            options.put("null_string", nullString);
        }
        options.put("trim_if_not_quoted", dialect.trim())
                .put("skip_header_lines", found.skipLines() + (found.header() ? 1L : 0L));
    }
}
