package dev.millrace.embulk.format;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.embulk.plugin.TimestampOptions;
import dev.millrace.formats.value.TimestampFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/// The `columns` of a parser.
///
/// @param timestamps the format of each timestamp column
/// @param ownPatterns the `format` of each column that has its own
/// @param zoned the same columns, with the `timezone` of each timestamp in its type
record Columns(Schema schema, Schema zoned, Map<String, TimestampFormat> timestamps, Map<String, String> ownPatterns) {
    /// One column that is no timestamp.
    static Columns of(Field only) {
        var schema = new Schema(List.of(only));
        return new Columns(schema, schema, Map.of(), Map.of());
    }

    static Columns read(Section parser) {
        return read(parser, "columns", _ -> {});
    }

    /// @param ownOptions reads the options of a column that only this parser has
    static Columns read(Section parser, String key, Consumer<Section> ownOptions) {
        TimestampOptions defaults = TimestampOptions.UNSET.withDefaults(parser);
        List<Field> fields = new ArrayList<>();
        List<Field> zoned = new ArrayList<>();
        Set<String> names = new HashSet<>();
        Map<String, TimestampFormat> timestamps = new HashMap<>();
        Map<String, String> ownPatterns = new HashMap<>();
        for (Value entry : parser.require(key).list()) {
            Section column = entry.section();
            column.ignore("format", "timezone", "date", "index");
            ownOptions.accept(column);
            String name = column.requireName("name").text();
            if (!names.add(name)) {
                throw column.requireName("name").error("an earlier column has the same name");
            }
            ColumnType type = column.require("type").lowerCaseChoice(ColumnType.class);
            fields.add(type.field(name));
            zoned.add(fields.getLast());
            noteDifferences(column, type);
            if (type.type() instanceof DataType.DateTime instants) {
                TimestampOptions own = defaults.forColumn(column);
                timestamps.put(name, own.compile());
                zoned.set(
                        zoned.size() - 1,
                        new Field(name, new DataType.DateTime(instants.precision(), own.zone()), true));
                column.find("format").ifPresent(format -> ownPatterns.put(name, format.text()));
            }
        }
        return new Columns(parser.check(() -> new Schema(fields)), new Schema(zoned), timestamps, ownPatterns);
    }

    private static void noteDifferences(Section column, ColumnType type) {
        switch (type) {
            case BOOLEAN -> column.differs("type", "reads any unknown word as false", "takes it for a bad row");
            case LONG ->
                column.differs(
                        "type",
                        "accepts digits that are not ASCII; jsonl cuts off a fraction",
                        "takes either for a bad row");
            case DOUBLE ->
                column.differs("type", "accepts 1d and 0x1p3, and reads 1e999 as infinity", "takes each for a bad row");
            case JSON -> column.differs("type", "ignores text after the first value", "takes it for a bad row");
            case TIMESTAMP ->
                column.differs(
                        "format",
                        "ignores text after it, moves 30 February and times that clocks skip, and misreads PDT",
                        "takes the first three for a bad row, and reads PDT as -07:00");
            case STRING -> {}
        }
    }
}
