package dev.millrace.embulk.format;

import dev.millrace.core.format.Codec;
import dev.millrace.embulk.config.Section;
import dev.millrace.formats.charset.Transcoding;
import java.util.List;

/// Options that name a charset.
final class Charsets {
    private Charsets() {}

    /// The codecs between the charset and the UTF-8 that formats work in.
    static List<Codec> codecs(Section options, String key) {
        return options.find(key)
                .map(name -> name.parse(Transcoding::forCharset))
                .orElse(List.of());
    }
}
