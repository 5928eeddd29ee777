package dev.millrace.embulk.format;

import dev.millrace.embulk.plugin.Registry;
import dev.millrace.formats.codec.Bzip2;
import dev.millrace.formats.codec.FramedSnappy;
import dev.millrace.formats.codec.HadoopSnappy;
import dev.millrace.formats.codec.Lz4;
import dev.millrace.formats.codec.Xz;
import dev.millrace.formats.codec.Zstandard;
import dev.millrace.formats.gzip.Gzip;
import java.util.Map;
import java.util.function.Supplier;

/// The supported parsers, formatters and codecs.
final class FormatPlugins {
    private static final Map<String, Supplier<CodecPlugin>> CODECS = Map.of(
            "gzip", () -> new LevelledCodec(Gzip::new, Gzip.DEFAULT_LEVEL, 9),
            "bzip2", () -> new LevelledCodec(Bzip2::new, Bzip2.DEFAULT_LEVEL, 9),
            "xz", () -> new LevelledCodec(Xz::new, Xz.DEFAULT_LEVEL, 9),
            "zstd", () -> new LevelledCodec(Zstandard::new, Zstandard.DEFAULT_LEVEL, Zstandard.MAX_LEVEL),
            "lz4", () -> new FixedCodec(new Lz4()),
            "snappy", () -> new FixedCodec(new HadoopSnappy()),
            "sz", () -> new FixedCodec(new FramedSnappy()));

    static final Registry<ParserPlugin> PARSERS = new Registry<>(
            "parser",
            Map.of(
                    "csv",
                    () -> new CsvParser(),
                    "parquet",
                    () -> new ParquetParser(),
                    "json",
                    () -> JsonParser.JSON,
                    "jsonl",
                    () -> JsonParser.JSONL,
                    "avro",
                    () -> new AvroParser()));
    static final Registry<FormatterPlugin> FORMATTERS = new Registry<>(
            "formatter",
            Map.of(
                    "csv",
                    () -> new CsvFormatter(),
                    "jsonl",
                    () -> new JsonlFormatter(),
                    "parquet",
                    () -> new ParquetFormatter(),
                    "avro",
                    () -> new AvroFormatter()));
    static final Registry<CodecPlugin> DECODERS = new Registry<>("decoder", CODECS);
    static final Registry<CodecPlugin> ENCODERS = new Registry<>("encoder", CODECS);

    private FormatPlugins() {}
}
