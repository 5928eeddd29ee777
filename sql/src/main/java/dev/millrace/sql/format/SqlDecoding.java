package dev.millrace.sql.format;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Reads objects in the stated format and compression, and takes from their names what is `auto`.
///
/// @param key that of the source, maybe a pattern
record SqlDecoding(
        String format,
        String compression,
        String key,
        @Nullable Schema schema,
        FormatSettings settings) implements Decoding {
    @Override
    public InputFormat format(List<ObjectInfo> objects) {
        return likelyFormat().orElseGet(() -> SqlFormats.input(commonFormat(objects), schema, settings));
    }

    @Override
    public Optional<InputFormat> likelyFormat() {
        return (SqlFormats.isAuto(format) ? readable(key) : Optional.of(format))
                .map(name -> SqlFormats.input(name, schema, settings));
    }

    @Override
    public List<Codec> codecs(ObjectInfo object) {
        return SqlFormats.codecs(compression, object.key(), settings);
    }

    /// An empty object, such as a `_SUCCESS` marker, has no rows whatever its name says.
    private String commonFormat(List<ObjectInfo> objects) {
        List<Optional<String>> formats = objects.stream()
                .filter(object -> object.size() != 0)
                .map(object -> readable(object.key()))
                .distinct()
                .toList();
        if (formats.size() != 1 || formats.getFirst().isEmpty()) {
            throw new UsageException("cannot tell one format from the names that match " + Messages.quote(key)
                    + "; give it as an argument, such as 'CSV'");
        }
        return formats.getFirst().orElseThrow();
    }

    /// A `.json` file usually holds objects, or one array of them.
    private static Optional<String> readable(String name) {
        return Extensions.format(name).map(found -> found.equals("JSON") ? "JSONEachRow" : found);
    }
}
