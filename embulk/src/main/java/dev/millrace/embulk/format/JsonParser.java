package dev.millrace.embulk.format;

import dev.millrace.core.format.Codec;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.formats.json.read.NdjsonInput;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// `parser: {type: json}` and `parser: {type: jsonl}`.
enum JsonParser implements ParserPlugin {
    JSON {
        @Override
        public Configured configure(Section options) {
            if (!options.flag("flatten_json_array", false)) {
                options.differs("flatten_json_array", "takes an array for a bad row", "its objects are always rows");
            }
            options.find("invalid_string_escapes")
                    .filter(value -> !value.text().equals("PASSTHROUGH"))
                    .ifPresent(value -> {
                        value.warn("has no effect: a row with an unknown escape is a bad row");
                        value.differs("mends an unknown escape", "takes it for a bad row");
                    });
            Map<String, String> elements = new HashMap<>();
            boolean whole = options.find("columns").isEmpty();
            Columns columns = whole
                    ? Columns.of(ColumnType.JSON.field("record"))
                    : Columns.read(
                            options,
                            "columns",
                            column -> column.find("element_at")
                                    .ifPresent(at -> elements.put(
                                            column.requireName("name").text(), pointer(at))));
            return configured(
                    columns,
                    whole ? NdjsonInput.Keys.UNREAD : NdjsonInput.Keys.EXACT,
                    pointers(options, columns.schema(), elements),
                    options);
        }
    },
    JSONL {
        @Override
        public Configured configure(Section options) {
            options.choice("newline", Newline.CRLF); // Any line break is white space.
            noteCasts(options, "default_typecast");
            String key = options.find("schema").isPresent()
                            && options.find("columns").isEmpty()
                    ? "schema"
                    : "columns";
            Columns columns = Columns.read(options, key, column -> noteCasts(column, "typecast"));
            return configured(columns, NdjsonInput.Keys.EXACT, List.of(), options);
        }
    };

    @Override
    public boolean canSkipRows() {
        return true;
    }

    private static Configured configured(
            Columns columns, NdjsonInput.Keys keys, List<Codec> pointers, Section options) {
        options.differs(
                "type",
                "accepts a raw control character and a key given twice, and prints JSON anew for a string column",
                "takes the first two for a bad row, and keeps the text as written");
        var format = new NdjsonInput(
                columns.schema(),
                Set.of(NdjsonInput.Leniency.UNKNOWN_KEYS),
                Map.of(),
                false,
                keys,
                columns.timestamps());
        List<Codec> codecs = Stream.concat(Charsets.forReading(options).stream(), pointers.stream())
                .toList();
        return new Configured(format, codecs, columns.schema(), columns.ownPatterns());
    }

    /// @param elements the `element_at` of each column that has one
    private static List<Codec> pointers(Section options, Schema schema, Map<String, String> elements) {
        String root = options.find("root").map(JsonParser::pointer).orElse("");
        if (root.isEmpty() && elements.isEmpty()) {
            return List.of();
        }
        options.differs(
                "root", "skips a value that has no object there", "fails, whatever stop_on_invalid_record says");
        List<JsonPointers.Element> columns = schema.names().stream()
                .filter(_ -> !elements.isEmpty())
                .map(name -> new JsonPointers.Element(
                        name,
                        elements.getOrDefault(
                                name, "/" + name.replace("~", "~0").replace("/", "~1"))))
                .toList();
        return List.of(new JsonPointers(root, columns));
    }

    private static String pointer(Value value) {
        if (!value.text().isEmpty() && !value.text().startsWith("/")) {
            throw value.expected("a JSON pointer such as /data/items");
        }
        return value.text();
    }

    private static void noteCasts(Section options, String key) {
        if (!options.flag(key, true)) {
            options.differs(key, "skips a row whose value has another JSON type", "converts it if that is exact");
        }
    }
}
