package dev.millrace.sql.format;

import dev.millrace.core.file.Decoding;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.job.Sink;
import dev.millrace.core.store.Location;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Gives the readers and writers for ClickHouse's format names, in any letter case. A format, compression or setting
/// that is not supported is a `UsageException` that names it.
public final class SqlFormats {
    /// Leaves a format or a compression to the key's extension.
    public static final String AUTO = "auto";

    private SqlFormats() {}

    /// Whether ClickHouse has a format of this name, supported here or not.
    public static boolean isFormat(String word) {
        return FormatName.exists(word);
    }

    /// Whether ClickHouse has a compression of this name, supported here or not. `none` is one, and `auto` is not.
    public static boolean isCompression(String word) {
        return Extensions.isCompression(word);
    }

    /// The supported formats.
    public static List<String> names() {
        return FormatName.supported();
    }

    /// ClickHouse's spelling of a supported format.
    public static String canonical(String name) {
        return FormatName.of(name).name();
    }

    /// The format that a key's extension stands for, supported or not: `CSV` for `a.csv.gz`.
    public static Optional<String> formatOfKey(String key) {
        return Extensions.format(key);
    }

    /// @param compression such as `gzip` or `none`; `auto` goes by the key
    public static List<Codec> codecs(String compression, String key, FormatSettings settings) {
        return Extensions.codecs(compression, key, settings.count(Setting.OUTPUT_FORMAT_COMPRESSION_LEVEL));
    }

    /// Whether arrays and tuples are read and written as JSON columns. Otherwise they are String columns of literals.
    public static boolean wantsJsonArrays(String name) {
        FormatName.Family family = FormatName.of(name).family();
        return family == FormatName.Family.JSON_OBJECTS || family == FormatName.Family.JSON_ARRAYS;
    }

    /// @param schema null infers it from the start of the input
    public static InputFormat input(String name, @Nullable Schema schema, FormatSettings settings) {
        return new Readers(FormatName.of(name), settings).input(schema);
    }

    /// How to read the objects that `key` selects. The format and the compression may be `auto`.
    public static Decoding decoding(
            String format, String compression, String key, @Nullable Schema schema, FormatSettings settings) {
        var decoding = new SqlDecoding(format, compression, key, schema, settings);
        // What is known to be wrong is refused before any request.
        var _ = decoding.likelyFormat();
        var _ = codecs(compression, key, settings);
        return decoding;
    }

    /// A format for files. Those that are meant for people, and `Null`, have only a [#sink].
    public static Encoding output(String name, List<Codec> codecs, FormatSettings settings) {
        return new Encoding(new Writers(FormatName.of(name), settings).output(), codecs);
    }

    /// Writes any format to one file, or to the standard output.
    public static Sink sink(String name, Location target, WriteMode mode, List<Codec> codecs, FormatSettings settings) {
        return new Writers(FormatName.of(name), settings).sink(target, mode, codecs);
    }

    static boolean isAuto(String word) {
        return word.isEmpty() || word.equalsIgnoreCase(AUTO);
    }
}
