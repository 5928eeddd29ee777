package dev.millrace.cli.command;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.charset.Transcoding;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The columns and dialect of an input.
final class InputOptions {
    @Option(
            names = "--schema",
            paramLabel = "COLUMNS",
            description = "Names and types: 'a UInt32, b Nullable(String)'.")
    private @Nullable String schema;

    @Option(names = "--all-text", description = "Read every column as a string, named by the header.")
    private boolean allText;

    @Option(names = "--header", negatable = true, description = "Whether each file starts with the columns' names.")
    private @Nullable Boolean header;

    @Option(names = "--delimiter", paramLabel = "TEXT", description = "What separates fields; \\t is a tab.")
    private @Nullable String delimiter;

    @Option(names = "--quote", paramLabel = "CHAR", description = "What encloses a field; '' for nothing.")
    private @Nullable String quote;

    @Option(names = "--escape", paramLabel = "CHAR", description = "What escapes a quote inside quotes.")
    private @Nullable String escape;

    @Option(names = "--null", paramLabel = "TEXT", description = "The spelling of null (default: empty, or \\N).")
    private @Nullable String nullText;

    @Option(names = "--skip-lines", paramLabel = "N", description = "Lines to drop at the top of each file.")
    private int skipLines;

    @Option(names = "--charset", paramLabel = "NAME", description = "The input's encoding (default: UTF-8).")
    private String charset = "UTF-8";

    ReadOptions readOptions() {
        if (allText && schema != null) {
            throw new UsageException("give either --schema or --all-text, not both");
        }
        if (skipLines < 0) {
            throw new UsageException("--skip-lines cannot be negative");
        }
        return new ReadOptions(
                schema == null ? null : Schema.parse(schema),
                allText,
                header,
                "\\t".equals(delimiter) ? "\t" : delimiter,
                quote,
                escape,
                nullText,
                skipLines);
    }

    /// The codec that turns the input into UTF-8, if it needs one.
    List<Codec> charset() {
        return Transcoding.forCharset(charset);
    }
}
