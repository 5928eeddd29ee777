package dev.millrace.embulk.format;

import dev.millrace.core.format.Codec;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import java.util.List;

/// Reads the options of `formatter`.
interface FormatterPlugin {
    Configured configure(Section options, Schema schema);

    /// @param transcoding what brings the format's UTF-8 to the file's charset
    record Configured(OutputFormat format, List<Codec> transcoding) {}
}
