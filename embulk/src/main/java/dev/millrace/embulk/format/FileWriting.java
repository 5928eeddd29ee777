package dev.millrace.embulk.format;

import dev.millrace.core.file.Encoding;
import dev.millrace.core.format.Codec;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import java.util.stream.Stream;

/// The `formatter` and `encoders` of a file output.
public final class FileWriting {
    private FileWriting() {}

    public static Encoding configure(Section output, Schema schema) {
        Stream<Codec> encoders = output.list("encoders").stream()
                .map(Value::section)
                .map(options -> FormatPlugins.ENCODERS.pluginFor(options).encoder(options));
        Section options = output.require("formatter").section();
        FormatterPlugin.Configured formatter =
                FormatPlugins.FORMATTERS.pluginFor(options).configure(options, schema);
        // Tried once here, so that options that do not suit each other are reported with their place.
        var _ = options.check(() -> {
            formatter.transcoding().forEach(codec -> codec.newEncoder().close());
            return formatter.format().newFormatter(schema);
        });
        return new Encoding(
                formatter.format(),
                Stream.concat(formatter.transcoding().stream(), encoders).toList());
    }
}
