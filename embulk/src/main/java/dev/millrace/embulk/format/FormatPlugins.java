package dev.millrace.embulk.format;

import dev.millrace.embulk.plugin.Registry;
import java.util.Map;
import java.util.function.Supplier;

/// The supported parsers, formatters and codecs.
final class FormatPlugins {
    private static final Map<String, Supplier<CodecPlugin>> CODECS = Map.of("gzip", () -> new GzipCodec());

    static final Registry<ParserPlugin> PARSERS =
            new Registry<>("parser", Map.of("csv", () -> new CsvParser(), "parquet", () -> new ParquetParser()));
    static final Registry<FormatterPlugin> FORMATTERS = new Registry<>(
            "formatter",
            Map.of(
                    "csv",
                    () -> new CsvFormatter(),
                    "jsonl",
                    () -> new JsonlFormatter(),
                    "parquet",
                    () -> new ParquetFormatter()));
    static final Registry<CodecPlugin> DECODERS = new Registry<>("decoder", CODECS);
    static final Registry<CodecPlugin> ENCODERS = new Registry<>("encoder", CODECS);

    private FormatPlugins() {}
}
