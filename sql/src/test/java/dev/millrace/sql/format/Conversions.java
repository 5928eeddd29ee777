package dev.millrace.sql.format;

import dev.millrace.core.engine.Engine;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Sink;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Location;
import dev.millrace.core.type.Schema;
import dev.millrace.testkit.ClickHouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Runs a text through a reader and a writer, here and in ClickHouse.
///
/// @param settings `name=value`, separated by spaces
record Conversions(Path directory, String settings) {
    FormatSettings parsed() {
        FormatSettings parsed = FormatSettings.DEFAULT;
        for (String[] pair : pairs()) {
            parsed = parsed.with(pair[0], pair[1]);
        }
        return parsed;
    }

    private List<String[]> pairs() {
        return Stream.of(settings.split(" ", -1))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("=", 2))
                .toList();
    }

    /// Slices are tiny, so that every text takes several batches.
    String ours(String text, String from, Schema schema, String to) throws IOException {
        Path out = directory.resolve("out");
        Path in = Files.writeString(directory.resolve("in"), text);
        var source = new FileSource(
                LocalFiles.DEFAULT,
                new Glob(in.toString()),
                SqlFormats.decoding(from, "auto", "in", schema, parsed()),
                parsed().tolerance());
        Sink sink = SqlFormats.sink(
                to, new Location(LocalFiles.DEFAULT, out.toString()), WriteMode.REPLACE, List.of(), parsed());
        try (var context =
                new JobContext(Resources.defaults().withThreads(2).withSliceBytes(32 + text.length() / 20), Log.NONE)) {
            Engine.run(new Job(source, List.of(), sink), context);
        }
        return Files.readString(out);
    }

    /// @param structure null infers it
    String theirs(String text, String from, String structure, String to) {
        return query(
                "SELECT * FROM format(" + from + ", " + (structure == null ? "" : ClickHouse.literal(structure) + ", ")
                        + ClickHouse.literal(text) + ")",
                to);
    }

    String query(String select, String format) {
        return ClickHouse.query(
                select + " SETTINGS output_format_json_quote_denormals = 1"
                        + pairs().stream()
                                .map(pair -> ", " + pair[0] + " = " + ClickHouse.literal(pair[1]))
                                .collect(Collectors.joining()),
                format);
    }

    /// Lets a table of cases spell line feeds and tabs.
    static String text(String spelled) {
        return spelled.replace('~', '\n').replace('→', '\t');
    }
}
