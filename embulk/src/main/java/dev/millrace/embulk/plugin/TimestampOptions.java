package dev.millrace.embulk.plugin;

import dev.millrace.core.error.Messages;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.timestamp.TimestampFormats;
import dev.millrace.embulk.timestamp.Zones;
import dev.millrace.formats.value.TimestampFormat;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A pattern, a zone and a date, first as a plugin's defaults and then as a column's own.
///
/// @param pattern null while the user has set none
public record TimestampOptions(@Nullable String pattern, ZoneId zone, LocalDate date) {
    public static final TimestampOptions UNSET = new TimestampOptions(null, ZoneOffset.UTC, LocalDate.EPOCH);

    private static final Pattern MENDED_DIRECTIVES = Pattern.compile("%([QgGvVUWZ+]|s\\.%|\\d+N)");

    /// Applies `default_timestamp_format`, `default_timezone` and `default_date`.
    public TimestampOptions withDefaults(Section plugin) {
        return overriddenBy(plugin, "default_timestamp_format", "default_timezone", "default_date");
    }

    /// Applies `format`, `timezone` and `date`.
    public TimestampOptions forColumn(Section column) {
        return overriddenBy(column, "format", "timezone", "date");
    }

    public TimestampFormat compile() {
        return pattern == null ? TimestampFormats.byDefault(zone, date) : TimestampFormats.of(pattern, zone, date);
    }

    /// The format of each timestamp column, given a plugin's defaults and its `column_options`.
    public static Map<String, TimestampFormat> printingFormats(Section plugin, Schema schema) {
        TimestampOptions defaults = UNSET.withDefaults(plugin);
        Map<String, TimestampOptions> own = new HashMap<>();
        plugin.find("column_options")
                .ifPresent(columns -> columns.section().entries().forEach((name, value) -> {
                    if (!schema.names().contains(name)) {
                        throw value.error("no column has this name" + Messages.suggest(name, schema.names()));
                    }
                    own.put(name, defaults.forColumn(value.section()));
                }));
        return formats(schema, name -> own.getOrDefault(name, defaults).compile());
    }

    /// Tells `check` how timestamps print where the key gives no pattern.
    public static void noteDefaultPrinting(Section plugin, String key, Schema schema) {
        if (schema.fields().stream().anyMatch(ColumnType.TIMESTAMP::isTypeOf)) {
            plugin.differs(
                    key,
                    "with no format set, cuts timestamps to microseconds",
                    "prints nine digits where a value has them");
        }
    }

    /// Asks for the format of each timestamp column by its name.
    public static Map<String, TimestampFormat> formats(Schema schema, Function<String, TimestampFormat> formatOf) {
        return schema.fields().stream()
                .filter(ColumnType.TIMESTAMP::isTypeOf)
                .map(Field::name)
                .collect(Collectors.toUnmodifiableMap(name -> name, formatOf));
    }

    private TimestampOptions overriddenBy(Section options, String patternKey, String zoneKey, String dateKey) {
        options.find(patternKey)
                .filter(value -> MENDED_DIRECTIVES.matcher(value.text()).find())
                .ifPresent(value -> value.differs(
                        "misprints %Q, %g, %v, %+ and %s.%N before 1970, cannot read %6N, and ignores week dates",
                        "reads and prints them as Ruby does; %Z prints an offset if the name would be misread"));
        options.find(zoneKey)
                .filter(value -> value.text().matches("[ECMP]DT"))
                .ifPresent(value -> value.differs("takes it for standard time", "takes it for daylight time"));
        return new TimestampOptions(
                options.find(patternKey)
                        .map(value -> value.parse(this::checked))
                        .orElse(pattern),
                options.find(zoneKey).map(value -> value.parse(Zones::parse)).orElse(zone),
                options.find(dateKey).map(TimestampOptions::parseDate).orElse(date));
    }

    private String checked(String text) {
        var _ = TimestampFormats.of(text, zone, date);
        return text;
    }

    private static LocalDate parseDate(Value value) {
        try {
            return LocalDate.parse(
                    value.text(),
                    DateTimeFormatter.ofPattern("u-M-d", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT));
        } catch (DateTimeException _) {
            throw value.expected("a date such as 2020-01-31");
        }
    }
}
