package dev.millrace.embulk.format;

import dev.millrace.core.file.Decoding;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.format.Codec;
import dev.millrace.core.reject.Tolerance;
import dev.millrace.core.store.ObjectSelector;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.InputPlugin;
import dev.millrace.embulk.plugin.Upstream;
import java.util.List;
import java.util.stream.Stream;

/// The `decoders` and `parser` of a file input.
public final class FileReading {
    private static final String SKIPPING = "stop_on_invalid_record: false";

    private FileReading() {}

    public static List<Codec> decoders(Section input) {
        return input.list("decoders").stream()
                .map(Value::section)
                .map(options -> FormatPlugins.DECODERS.pluginFor(options).decoder(options))
                .toList();
    }

    public static InputPlugin.Configured configure(
            Section input, StoreSpec store, ObjectSelector selector, long minTaskBytes) {
        List<Codec> decoders = decoders(input);
        Section options = input.require("parser").section();
        ParserPlugin plugin = FormatPlugins.PARSERS.pluginFor(options);
        ParserPlugin.Configured parser = plugin.configure(options);
        boolean skips = plugin.canSkipRows() && !options.flag("stop_on_invalid_record", true);
        if (skips) {
            options.differs(
                    "stop_on_invalid_record", "logs each bad row", "also counts them, and keeps them in a file");
        } else if (plugin.canSkipRows()) {
            options.defaultDiffers(
                    "stop_on_invalid_record", "skips a bad row", "fails at a bad row; set it to false to skip them");
        }
        Tolerance tolerance = skips ? Tolerance.any(SKIPPING) : Tolerance.none(SKIPPING);
        List<Codec> codecs =
                Stream.concat(decoders.stream(), parser.transcoding().stream()).toList();
        return new InputPlugin.Configured(
                new FileSource(store, selector, new Decoding.Fixed(parser.format(), codecs), tolerance),
                new Upstream(parser.schema(), parser.timestampPatterns(), minTaskBytes));
    }
}
