package dev.millrace.embulk.format;

import dev.millrace.core.format.Codec;
import dev.millrace.embulk.config.Section;
import dev.millrace.formats.gzip.Gzip;

/// `{type: gzip}`.
final class GzipCodec implements CodecPlugin {
    @Override
    public Codec decoder(Section options) {
        return new Gzip(Gzip.DEFAULT_LEVEL);
    }

    @Override
    public Codec encoder(Section options) {
        return new Gzip(options.find("level").map(level -> level.integer(1, 9)).orElse(Gzip.DEFAULT_LEVEL));
    }
}
