package dev.millrace.embulk.format;

import dev.millrace.core.format.Codec;
import dev.millrace.embulk.config.Section;
import dev.millrace.formats.charset.Transcoding;
import java.util.List;

/// Options that name a charset.
final class Charsets {
    private Charsets() {}

    static List<Codec> forReading(Section options) {
        options.differs("charset", "turns bytes that are not in it into U+FFFD", "fails");
        return codecs(options, "charset");
    }

    static List<Codec> forWriting(Section options, String key) {
        List<Codec> codecs = codecs(options, key);
        if (!codecs.isEmpty()) {
            options.differs(key, "writes ? for a character that it lacks", "fails");
        }
        return codecs;
    }

    /// The codecs between the charset and the UTF-8 that formats work in.
    private static List<Codec> codecs(Section options, String key) {
        return options.find(key)
                .map(name -> name.parse(Transcoding::forCharset))
                .orElse(List.of());
    }
}
