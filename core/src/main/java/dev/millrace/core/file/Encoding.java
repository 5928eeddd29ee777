package dev.millrace.core.file;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.ContainerFormat;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.state.Journal;
import java.io.Serializable;
import java.util.List;

/// How rows become a file's bytes.
///
/// @param codecs in the order in which they are applied
public record Encoding(OutputFormat format, List<Codec> codecs) implements Serializable {
    public Encoding {
        codecs = List.copyOf(codecs);
        if (!codecs.isEmpty() && format instanceof ContainerFormat container) {
            throw new UsageException("a " + container.name() + " file compresses its own content, and few programs read"
                    + " one that is compressed again as a whole; choose the format's own compression instead");
        }
    }

    /// See [OutputFormat#recalled].
    public Encoding recalled(Journal journal) {
        return new Encoding(format.recalled(journal), codecs);
    }
}
