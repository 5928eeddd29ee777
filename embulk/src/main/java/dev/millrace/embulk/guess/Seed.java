package dev.millrace.embulk.guess;

import dev.millrace.core.format.ReadOptions;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.input.FileInputPlugin;
import dev.millrace.embulk.input.Inputs;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What a config says of its files before anything is guessed.
///
/// @param decoders their types, if the config lists any
/// @param parser its type, or nothing
/// @param stated the options that the parser has already
record Seed(
        FileInputPlugin.Found files,
        @Nullable List<String> decoders,
        String parser,
        String charset,
        ReadOptions dialect,
        Set<String> stated) {

    /// Returns nothing for an input that reads no files.
    static Optional<Seed> read(Section top) {
        var _ = top.entries();
        Section in = top.require("in").section();
        if (!(Inputs.PLUGINS.pluginFor(in) instanceof FileInputPlugin plugin)) {
            var _ = in.entries();
            return Optional.empty();
        }
        Optional<Section> parser = in.find("parser").map(Value::section);
        Set<String> stated = new HashSet<>();
        parser.ifPresent(options -> stated.addAll(options.entries().keySet()));
        if (stated.contains("header_line")) {
            stated.add("skip_header_lines");
        }
        return Optional.of(new Seed(
                plugin.files(in, false),
                in.find("decoders")
                        .map(list -> list.list().stream()
                                .map(entry -> entry.section().require("type").text())
                                .toList())
                        .orElse(null),
                parser.map(options -> options.text("type", "")).orElse(""),
                parser.map(options -> options.text("charset", "UTF-8")).orElse("UTF-8"),
                parser.map(Seed::dialect).orElse(ReadOptions.NONE),
                stated));
    }

    private static ReadOptions dialect(Section parser) {
        Optional<Integer> skipped = parser.find("skip_header_lines")
                .map(value -> value.integer(0, Integer.MAX_VALUE))
                .or(() -> parser.find("header_line").map(value -> value.flag() ? 1 : 0));
        return new ReadOptions(
                null,
                false,
                skipped.map(lines -> lines > 0).orElse(null),
                text(parser, "delimiter"),
                parser.isNull("quote") ? "" : text(parser, "quote"),
                parser.isNull("escape") ? "" : text(parser, "escape"),
                text(parser, "null_string"),
                skipped.map(lines -> Math.max(0, lines - 1)).orElse(null));
    }

    private static @Nullable String text(Section parser, String key) {
        return parser.find(key).map(Value::text).orElse(null);
    }
}
