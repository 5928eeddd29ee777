package dev.millrace.embulk.format;

import dev.millrace.core.error.Messages;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.embulk.plugin.TimestampOptions;
import dev.millrace.embulk.timestamp.TimestampFormats;
import dev.millrace.embulk.timestamp.Zones;
import dev.millrace.formats.json.write.NdjsonOutput;
import dev.millrace.formats.print.ValueStyle;
import dev.millrace.formats.value.TimestampFormat;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/// `formatter: {type: jsonl}`.
final class JsonlFormatter implements FormatterPlugin {
    private static final Map<String, String> NEWLINES =
            Map.of("LF", "\n", "CRLF", "\r\n", "CR", "\r", "NUL", "\0", "NO", "");

    @Override
    public Configured configure(Section options, Schema schema) {
        TimestampFormat timestamps = timestampFormat(options);
        options.differs("type", "writes no file for a task without rows", "writes an empty file");
        var format = new NdjsonOutput(
                options.find("newline").map(value -> value.choice(NEWLINES)).orElse("\n"),
                options.list("json_columns").stream()
                        .map(name -> jsonColumn(name, schema))
                        .flatMap(Optional::stream)
                        .collect(Collectors.toSet()),
                false,
                new ValueStyle(ValueStyle.Numbers.JAVA, TimestampOptions.formats(schema, _ -> timestamps)));
        return new Configured(format, Charsets.forWriting(options, "encoding"));
    }

    private static TimestampFormat timestampFormat(Section options) {
        Optional<ZoneId> zone = options.find("timezone").map(value -> value.parse(JsonlFormatter::zone));
        Value pattern = options.find("date_format").orElse(null);
        if (pattern == null) {
            // Keeps all nine digits, and is what the csv parser reads by default.
            return TimestampFormats.of(TimestampFormats.NANOS_PATTERN, zone.orElse(ZoneOffset.UTC), LocalDate.EPOCH);
        }
        if (pattern.text().contains("%Y")) {
            throw pattern.expected("a SimpleDateFormat pattern such as yyyy-MM-dd");
        }
        return pattern.parse(text -> TimestampFormats.ofSimpleDateFormat(text, zone.orElseGet(ZoneId::systemDefault)));
    }

    /// This plugin takes Java's short names, in which `PST` is Los Angeles with its summer time.
    private static ZoneId zone(String name) {
        return Zones.parse(ZoneId.SHORT_IDS.getOrDefault(name, name));
    }

    /// Gives nothing for a column that is JSON already.
    private static Optional<String> jsonColumn(Value name, Schema schema) {
        int index = schema.names().indexOf(name.text());
        if (index < 0) {
            throw name.error("no column is named " + name.shown() + Messages.suggest(name.text(), schema.names()));
        }
        return switch (ColumnType.of(schema.field(index))) {
            case STRING -> Optional.of(name.text());
            case JSON -> Optional.empty();
            default -> throw name.expected("the name of a string column");
        };
    }
}
