package dev.millrace.core.file;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.store.ObjectInfo;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Takes each object's format and codec from its name, except for what the user has stated.
///
/// @param stated overrides the names
/// @param fallback serves where neither gives a format
/// @param likely what the source's own name suggests
/// @param last codecs to undo after those of the name, such as a charset
public record NamedDecoding(FileType stated, FileType fallback, FileType likely, ReadOptions options, List<Codec> last)
        implements Decoding {
    private static final String ADVICE = "with --from, name";

    @Override
    public InputFormat format(List<ObjectInfo> objects) {
        if (objects.isEmpty()) {
            return stated.orElse(likely).orElse(fallback).input(options, ADVICE);
        }
        // An empty object, such as a _SUCCESS marker, has no rows whatever its name says.
        List<ObjectInfo> filled =
                objects.stream().filter(object -> object.size() != 0).toList();
        ObjectInfo first = (filled.isEmpty() ? objects : filled).getFirst();
        FileType type = typeOf(first);
        for (ObjectInfo object : filled) {
            if (!typeOf(object).format().equals(type.format())) {
                throw new UsageException(first.key() + " and " + object.key() + " seem to have different formats; "
                        + "narrow the source, or name the format of all with --from");
            }
        }
        InputFormat format = type.input(options, ADVICE);
        if (!last.isEmpty() && !format.isText()) {
            throw new UsageException(first.key() + " is not in a text format, so --charset does not apply");
        }
        return format;
    }

    @Override
    public Optional<InputFormat> likelyFormat() {
        try {
            return Optional.of(stated.orElse(likely).input(options, ADVICE));
        } catch (UsageException _) {
            return Optional.empty(); // The objects' names may yet tell; if not, the fault is reported then.
        }
    }

    @Override
    public List<Codec> codecs(ObjectInfo object) {
        return Stream.concat(typeOf(object).codecs().stream(), last.stream()).toList();
    }

    private FileType typeOf(ObjectInfo object) {
        return stated.orElse(FileType.ofKey(object.key())).orElse(fallback);
    }
}
