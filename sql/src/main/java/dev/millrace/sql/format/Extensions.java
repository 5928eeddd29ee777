package dev.millrace.sql.format;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.Codec;
import dev.millrace.formats.codec.Bzip2;
import dev.millrace.formats.codec.FramedSnappy;
import dev.millrace.formats.codec.HadoopSnappy;
import dev.millrace.formats.codec.Lz4;
import dev.millrace.formats.codec.Xz;
import dev.millrace.formats.codec.Zstandard;
import dev.millrace.formats.gzip.Gzip;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
        return name.equals("none") || codec(name, 1) != null || REFUSED_CODECS.contains(name);
    }

    static Optional<String> format(String key) {
        String last = last(key);
        String extension = isCompression(last) ? last(key.substring(0, key.lastIndexOf('.'))) : last;
        return Optional.ofNullable(FORMATS.get(extension));
    }

    static List<Codec> codecs(String compression, String key, int level) {
        boolean open = SqlFormats.isAuto(compression);
        String name = open ? last(key) : compression.toLowerCase(Locale.ROOT);
        Codec codec = codec(name, level);
        if (codec != null) {
            return List.of(codec);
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

    private static @Nullable Codec codec(String name, int level) {
        return switch (name) {
            case "gz", "gzip" -> new Gzip(level);
            case "zst", "zstd" -> new Zstandard(level);
            case "bz2", "bzip2" -> new Bzip2(level);
            case "xz" -> new Xz(level);
            case "lz4" -> new Lz4();
            case "snappy" -> new HadoopSnappy();
            case "sz" -> new FramedSnappy();
            default -> null;
        };
    }

    private static String last(String key) {
        int dot = key.lastIndexOf('.');
        return dot > key.lastIndexOf('/') ? key.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
    }
}
