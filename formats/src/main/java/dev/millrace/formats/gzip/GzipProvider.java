package dev.millrace.formats.gzip;

import dev.millrace.core.format.Codec;
import dev.millrace.core.format.CodecProvider;
import java.util.List;

/// Registers gzip.
public final class GzipProvider implements CodecProvider {
    @Override
    public List<String> extensions() {
        return List.of("gz", "gzip");
    }

    @Override
    public Codec codec() {
        return new Gzip(Gzip.DEFAULT_LEVEL);
    }

    @Override
    public Codec codec(int level) {
        return new Gzip(level);
    }
}
