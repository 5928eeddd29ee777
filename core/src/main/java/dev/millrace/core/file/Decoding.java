package dev.millrace.core.file;

import dev.millrace.core.format.Codec;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.store.ObjectInfo;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/// How a source's objects are turned into rows.
public interface Decoding extends Serializable {
    /// The one format of all the objects.
    InputFormat format(List<ObjectInfo> objects);

    /// The format that the objects will probably have, before they are known.
    Optional<InputFormat> likelyFormat();

    /// The codecs of one object, in the order in which they are undone.
    List<Codec> codecs(ObjectInfo object);

    /// The same format and codecs for every object, whatever its name.
    record Fixed(InputFormat format, List<Codec> codecs) implements Decoding {
        @Override
        public InputFormat format(List<ObjectInfo> objects) {
            return format;
        }

        @Override
        public Optional<InputFormat> likelyFormat() {
            return Optional.of(format);
        }

        @Override
        public List<Codec> codecs(ObjectInfo object) {
            return codecs;
        }
    }
}
