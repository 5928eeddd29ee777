package dev.millrace.sql.format;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.CodecProvider;
import dev.millrace.core.format.FileType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// What the end of a key says about its format and compression.
final class Extensions {
    private static final Set<String> REFUSED_CODECS = Set.of("lzma", "br", "brotli", "deflate");
    private static final Map<String, String> FORMATS = Map.of(
            "csv",
            "CSV",
            "tsv",
            "TSV",
            "jsonl",
            "JSONEachRow",
            "ndjson",
            "JSONEachRow",
            "json",
            "JSON",
            "native",
            "Native",
            "bin",
            "RowBinary",
            "parquet",
            "Parquet",
            "avro",
            "Avro",
            "orc",
            "ORC");

    private Extensions() {}

    static boolean isCompression(String word) {
        String name = word.toLowerCase(Locale.ROOT);
        return name.equals("none") || FileType.codecNamed(name).isPresent() || REFUSED_CODECS.contains(name);
    }

    static Optional<String> format(String key) {
        String last = last(key);
        String extension = isCompression(last) ? last(key.substring(0, key.lastIndexOf('.'))) : last;
        return Optional.ofNullable(FORMATS.get(extension));
    }

    static List<Codec> codecs(String compression, String key, int level) {
        boolean open = SqlFormats.isAuto(compression);
        String name = open ? last(key) : compression.toLowerCase(Locale.ROOT);
        Optional<CodecProvider> codec = FileType.codecNamed(name);
        if (codec.isPresent()) {
            return List.of(codec.get().codec(level));
        }
        if (REFUSED_CODECS.contains(name) || !(open || name.equals("none"))) {
            // Any other word may be a secret in the wrong place.
            throw new UsageException(
                    (isCompression(name) ? "the compression " + Messages.quote(name) : "this compression")
                            + (open ? " of " + Messages.quote(key) : "") + " is not supported; "
                            + "use 'gzip', 'zstd', 'bz2', 'xz', 'lz4', 'snappy' or 'none'");
        }
        return List.of();
    }

    private static String last(String key) {
        int dot = key.lastIndexOf('.');
        return dot > key.lastIndexOf('/') ? key.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
    }
}
