package dev.millrace.embulk.format;

import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.formats.json.read.NdjsonInput;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// `parser: {type: json}` and `parser: {type: jsonl}`.
enum JsonParser implements ParserPlugin {
    JSON {
        @Override
        public Configured configure(Section options) {
            refuse(options, "root", "records are the top-level objects, or those of a top-level array");
            var _ = options.flag("flatten_json_array", false); // An array's objects are always records.
            options.find("invalid_string_escapes")
                    .filter(value -> !value.text().equals("PASSTHROUGH"))
                    .ifPresent(value -> value.warn("an unknown escape cannot be mended; the first one fails the job"));
            if (options.find("columns").isEmpty()) {
                var record = new Schema(List.of(ColumnType.JSON.field("record")));
                return configured(new Columns(record, Map.of(), Map.of()), NdjsonInput.Keys.UNREAD, options);
            }
            Columns columns = Columns.read(
                    options, "columns", column -> refuse(column, "element_at", "a column takes the key of its name"));
            return configured(columns, NdjsonInput.Keys.EXACT, options);
        }
    },
    JSONL {
        @Override
        public Configured configure(Section options) {
            options.choice("newline", Newline.CRLF); // Any line break is white space.
            requireCasts(options, "default_typecast");
            String key = options.find("schema").isPresent()
                            && options.find("columns").isEmpty()
                    ? "schema"
                    : "columns";
            Columns columns = Columns.read(options, key, column -> requireCasts(column, "typecast"));
            return configured(columns, NdjsonInput.Keys.EXACT, options);
        }
    };

    @Override
    public boolean canSkipRows() {
        return true;
    }

    private static Configured configured(Columns columns, NdjsonInput.Keys keys, Section options) {
        var format = new NdjsonInput(
                columns.schema(),
                Set.of(NdjsonInput.Leniency.UNKNOWN_KEYS),
                Map.of(),
                false,
                keys,
                columns.timestamps());
        return new Configured(format, Charsets.codecs(options, "charset"), columns.schema(), columns.ownPatterns());
    }

    private static void refuse(Section options, String key, String instead) {
        options.find(key).ifPresent(value -> {
            throw value.error("JSON pointers are not supported; " + instead);
        });
    }

    private static void requireCasts(Section options, String key) {
        if (!options.flag(key, true)) {
            throw options.require(key).error("rows cannot be skipped for the JSON type of a value; leave this out");
        }
    }
}
