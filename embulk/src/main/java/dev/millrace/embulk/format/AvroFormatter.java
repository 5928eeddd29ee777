package dev.millrace.embulk.format;

import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.formats.avro.write.AvroFileOutput;
import dev.millrace.formats.avro.write.AvroOutput;
import java.util.List;

/// `formatter: {type: avro}`.
final class AvroFormatter implements FormatterPlugin {
    @Override
    public Configured configure(Section options, Schema schema) {
        options.find("avsc").ifPresent(value -> {
            throw value.error("a schema file is not supported; the Avro schema is made from the columns");
        });
        AvroOutput.BlockCodec codec = options.find("codec")
                .map(value -> value.lowerCaseChoice(AvroOutput.BlockCodec.class))
                .orElse(AvroFileOutput.DEFAULT_CODEC);
        return new Configured(
                new AvroFileOutput(options.isNull("codec") ? AvroOutput.BlockCodec.NULL : codec), List.of());
    }
}
