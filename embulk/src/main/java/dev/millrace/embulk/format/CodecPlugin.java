package dev.millrace.embulk.format;

import dev.millrace.core.format.Codec;
import dev.millrace.embulk.config.Section;

/// Reads the options of one entry of `decoders` or `encoders`.
interface CodecPlugin {
    Codec decoder(Section options);

    Codec encoder(Section options);
}
