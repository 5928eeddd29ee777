package dev.millrace.core.format;

import java.util.List;

/// Registers a codec through `ServiceLoader`. Making a provider must load no library.
public interface CodecProvider {
    /// File extensions in lower case, without the dot.
    List<String> extensions();

    /// The codec with its default settings.
    Codec codec();

    /// The codec at a level, if it has any.
    default Codec codec(int level) {
        return codec();
    }
}
