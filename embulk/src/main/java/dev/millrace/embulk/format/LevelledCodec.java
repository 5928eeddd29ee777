package dev.millrace.embulk.format;

import dev.millrace.core.format.Codec;
import dev.millrace.embulk.config.Section;
import java.util.function.IntFunction;

/// A codec whose encoder takes a `level` from 1 up.
record LevelledCodec(IntFunction<Codec> atLevel, int defaultLevel, int maxLevel) implements CodecPlugin {
    @Override
    public Codec decoder(Section options) {
        if (isGzip(options)) {
            options.differs(
                    "type",
                    "ignores bytes after the last member, and may stop between two",
                    "fails on such bytes, and reads all members");
        }
        return atLevel.apply(defaultLevel);
    }

    @Override
    public Codec encoder(Section options) {
        if (isGzip(options)) {
            options.defaultDiffers("level", "6", defaultLevel + ", the fastest");
        }
        return atLevel.apply(
                options.find("level").map(level -> level.integer(1, maxLevel)).orElse(defaultLevel));
    }

    private static boolean isGzip(Section options) {
        return options.require("type").text().equals("gzip");
    }
}
