package dev.millrace.embulk.format;

import dev.millrace.core.format.Codec;
import dev.millrace.embulk.config.Section;
import java.util.function.IntFunction;

/// A codec whose encoder takes a `level` from 1 up.
record LevelledCodec(IntFunction<Codec> atLevel, int defaultLevel, int maxLevel) implements CodecPlugin {
    @Override
    public Codec decoder(Section options) {
        return atLevel.apply(defaultLevel);
    }

    @Override
    public Codec encoder(Section options) {
        return atLevel.apply(
                options.find("level").map(level -> level.integer(1, maxLevel)).orElse(defaultLevel));
    }
}
