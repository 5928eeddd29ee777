package dev.millrace.embulk.format;

import dev.millrace.core.format.Codec;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import java.util.List;
import java.util.Map;

/// Reads the options of `parser`.
interface ParserPlugin {
    Configured configure(Section options);

    /// Whether it has the option `stop_on_invalid_record`.
    default boolean canSkipRows() {
        return false;
    }

    /// @param transcoding what brings the bytes to UTF-8
    /// @param timestampPatterns the `format` of each column that has its own
    record Configured(
            InputFormat format, List<Codec> transcoding, Schema schema, Map<String, String> timestampPatterns) {}
}
