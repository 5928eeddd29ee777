package dev.millrace.embulk.bigquery;

import dev.millrace.core.error.Messages;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Document;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.LocalPaths;
import dev.millrace.embulk.timestamp.TimestampFormats;
import dev.millrace.embulk.timestamp.Zones;
import dev.millrace.formats.value.TimestampFormat;
import dev.millrace.google.bigquery.rows.Conversion;
import dev.millrace.google.bigquery.rows.RowEncodings;
import dev.millrace.google.bigquery.schema.ColumnType;
import dev.millrace.google.bigquery.schema.TableColumn;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.Columns;
import dev.millrace.google.bigquery.table.SchemaFile;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Reads the columns of the `bigquery` output's table, and how values are converted to them.
final class ColumnOptions {
    /// What a timestamp becomes in a STRING column, with three more digits where it has them.
    private static final String USUAL_PATTERN = "%Y-%m-%d %H:%M:%S.%6N";

    private final ZoneId defaultZone;
    private final Optional<Value> defaultPattern;

    private ColumnOptions(Section options) {
        this.defaultZone = zone(options, "default_timezone").orElse(ZoneOffset.UTC);
        this.defaultPattern = options.find("default_timestamp_format");
    }

    /// @param positional whether Embulk would stage CSV, whose columns have no names
    static Columns read(Section options, Schema input, @Nullable TableName template, boolean positional) {
        var reader = new ColumnOptions(options);
        Map<String, Section> entries = entries(options, input);
        Map<String, TableColumn> types = new HashMap<>();
        Map<String, Conversion> conversions = new HashMap<>();
        for (Field field : input.fields()) {
            Optional<Section> own = Optional.ofNullable(entries.get(field.name()));
            ColumnType usual = field.type() instanceof DataType.Json
                    ? ColumnType.STRING
                    : RowEncodings.defaultColumn(field).type();
            types.put(
                    field.name(),
                    own.map(entry -> column(entry, usual)).orElse(TableColumn.nullable(field.name(), usual)));
            conversions.put(field.name(), reader.conversion(field, own));
        }
        noteDifferences(options, input, positional);
        return new Columns(
                types,
                conversions,
                options.find("schema_file").map(ColumnOptions::schemaFile).orElse(null),
                template,
                positional,
                options.flag("ignore_unknown_values", false),
                options.list("schema_update_options").stream()
                        .map(value -> value.choice(Columns.Update.class))
                        .collect(Collectors.toSet()),
                payload(options, input, positional));
    }

    private static @Nullable String payload(Section options, Schema input, boolean stagesCsv) {
        Optional<Value> byName = options.find("payload_column");
        Value given = options.find("payload_column_index").or(() -> byName).orElse(null);
        if (given == null) {
            return null;
        }
        int index = byName.filter(given::equals).isPresent()
                ? input.names().indexOf(given.text())
                : given.integer(0, input.size() - 1);
        if (index < 0) {
            throw given.error("no column has this name" + Messages.suggest(given.text(), input.names()));
        }
        if (stagesCsv) {
            throw given.error("needs source_format: NEWLINE_DELIMITED_JSON; parse lines of CSV with the csv parser");
        }
        given.differs("sends each value unread", "converts each key exactly to its column's type first");
        return input.field(index).name();
    }

    private static void noteDifferences(Section options, Schema input, boolean positional) {
        if (input.fields().stream().anyMatch(field -> field.type() instanceof DataType.DateTime)) {
            options.differs("type", "cuts timestamps to microseconds", "fails at a timestamp with more digits");
        }
        for (String key : positional ? List.of("schema_file", "template_table") : List.<String>of()) {
            options.find(key)
                    .ifPresent(value -> value.differs(
                            "fills its columns in order", "fills them by name, and in order only if no name matches"));
        }
        options.find("schema_update_options")
                .ifPresent(value -> value.differs(
                        "applies only in modes without a temporary table", "applies whenever the table keeps rows"));
    }

    private static Map<String, Section> entries(Section options, Schema input) {
        Map<String, Section> entries = new HashMap<>();
        for (Value entry : options.list("column_options")) {
            Value name = entry.section().requireName("name");
            if (!input.names().contains(name.text())) {
                name.warn("no column has this name, so the entry has no effect"
                        + Messages.suggest(name.text(), input.names()));
                entry.section().entries();
            } else if (entries.put(name.text(), entry.section()) != null) {
                throw name.error("this column already has an entry");
            }
        }
        return entries;
    }

    private static TableColumn column(Section entry, ColumnType usual) {
        ColumnType type = entry.find("type")
                .map(value -> ColumnType.named(value.text()).orElseGet(() -> value.choice(ColumnType.class)))
                .orElse(usual);
        if (type != usual) {
            entry.differs(
                    "type",
                    "cuts fractions off, reads 010 as 8, and guesses at dates",
                    "fails at a fraction, reads 010 as 10, and wants ISO 8601 or timestamp_format");
        }
        if (!entry.flag("strict", true)) {
            entry.differs("strict", "stores null in silence", "stores null, and warns with a count and an example");
        }
        List<TableColumn> fields = entry.list("fields").stream()
                .map(field -> column(field.section(), ColumnType.STRING))
                .toList();
        if (fields.isEmpty() == (type == ColumnType.RECORD)) {
            throw entry.error("the type RECORD, and no other, needs 'fields'");
        }
        return new TableColumn(
                entry.requireName("name").text(),
                type,
                entry.choice("mode", TableColumn.Mode.NULLABLE),
                TableColumn.Limits.NONE,
                fields,
                entry.find("description").map(Value::text).orElse(null));
    }

    /// The default pattern only prints. Text without a pattern of its own is BigQuery's to parse, as in Embulk.
    private Conversion conversion(Field field, Optional<Section> entry) {
        ZoneId zone = entry.flatMap(own -> zone(own, "timezone")).orElse(defaultZone);
        boolean prints = field.type() instanceof DataType.DateTime;
        TimestampFormat format = entry.flatMap(own -> own.find("timestamp_format"))
                .or(() -> defaultPattern.filter(_ -> prints))
                .map(pattern -> pattern.parse(text -> TimestampFormats.of(text, zone, LocalDate.EPOCH)))
                .orElseGet(() -> prints ? TimestampFormats.widening(USUAL_PATTERN, zone, LocalDate.EPOCH) : null);
        return new Conversion(
                format, zone, entry.map(own -> own.flag("strict", true)).orElse(true), true);
    }

    private static Optional<ZoneId> zone(Section options, String key) {
        Optional<ZoneId> zone = options.find(key).map(value -> value.parse(Zones::parse));
        if (zone.isPresent() && zone.get().getRules().nextTransition(Instant.now()) != null) {
            options.differs(key, "uses one offset for the whole run", "uses the offset of each value");
        }
        return zone;
    }

    private static String schemaFile(Value value) {
        return value.parse(path -> {
            String json = Document.text(Path.of(LocalPaths.checked(path)));
            SchemaFile.check(json);
            return json;
        });
    }
}
