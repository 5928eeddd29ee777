package dev.millrace.embulk.format;

import dev.millrace.embulk.config.Section;
import dev.millrace.formats.avro.read.AvroInput;

/// `parser: {type: avro}`. Each file's own schema says how to find the columns in it.
final class AvroParser implements ParserPlugin {
    @Override
    public Configured configure(Section options) {
        options.withoutEffect("reads the files with this schema", "each file's own schema is used", "avsc");
        if (options.find("avsc").isPresent() && options.find("columns").isEmpty()) {
            throw options.require("avsc").error("gives no columns; name the wanted fields in columns");
        }
        return ZonedColumns.configure(Columns.read(options), schema -> new AvroInput(schema, false));
    }
}
