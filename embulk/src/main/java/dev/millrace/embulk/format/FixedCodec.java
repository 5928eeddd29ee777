package dev.millrace.embulk.format;

import dev.millrace.core.format.Codec;
import dev.millrace.embulk.config.Section;

/// A codec without options.
record FixedCodec(Codec codec) implements CodecPlugin {
    @Override
    public Codec decoder(Section options) {
        return codec;
    }

    @Override
    public Codec encoder(Section options) {
        return codec;
    }
}
