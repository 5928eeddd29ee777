package dev.millrace.clickhouse.table;

import static java.util.stream.Collectors.joining;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Endpoint;
import dev.millrace.clickhouse.client.Request;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.clickhouse.WireType;
import dev.millrace.formats.value.EpochDays;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// What a server can do. Releases differ widely, and fail a request with a setting that they do not know.
///
/// @param release the first number of its version
/// @param zone that of times whose type names none
/// @param types the names of its families of types
/// @param forWriting the settings that a load has to change
/// @param forReading the settings that a download has to change
public record Server(
        int release, ZoneId zone, Set<String> types, Map<String, String> forWriting, Map<String, String> forReading)
        implements Serializable {
    /// Each insert is written at once and in full, and a staging table can be dropped whatever its size.
    private static final Map<String, String> WRITING = Map.of(
            "async_insert", "0",
            "insert_deduplicate", "0",
            "deduplicate_insert", "disable",
            "replace_running_query", "0",
            "allow_experimental_low_cardinality_type", "1",
            "max_table_size_to_drop", "0");

    /// No limit of a user's profile may end a result early without an error.
    private static final Map<String, String> READING = Map.of(
            "read_overflow_mode", "throw",
            "read_overflow_mode_leaf", "throw",
            "result_overflow_mode", "throw",
            "timeout_overflow_mode", "throw",
            "timeout_overflow_mode_leaf", "throw",
            "skip_unavailable_shards", "0",
            "limit", "0",
            "offset", "0",
            "output_format_native_encode_types_in_binary_format", "0");

    /// Releases without `Date32` print later days wrongly.
    private static final int LAST_OLD_DAY = EpochDays.of(2105, 12, 31);

    public static Server of(Endpoint endpoint, Client client) {
        String action = "use ClickHouse at " + endpoint;
        List<List<String>> about = client.rows(
                action,
                Client.select(
                        "FROM system.data_type_families",
                        "version()",
                        "timezone()",
                        "arrayStringConcat(groupArray(name), ',')"));
        if (about.size() != 1) {
            throw new JobException("cannot " + action + ": the answer is not ClickHouse's; check the address");
        }
        String names = Stream.concat(WRITING.keySet().stream(), READING.keySet().stream())
                .map(DataType::literal)
                .collect(joining(", "));
        List<List<String>> settings = client.rows(
                action, Client.select("FROM system.settings WHERE name IN (" + names + ")", "name", "value"));
        List<String> facts = about.getFirst();
        return new Server(
                Integer.parseInt(facts.get(0).replaceFirst("\\..*", "")),
                zone(facts.get(1)),
                Set.copyOf(List.of(facts.get(2).split(","))),
                changes(settings, WRITING),
                changes(settings, READING));
    }

    private static ZoneId zone(String name) {
        try {
            return name.matches("(Etc/)?UTC") ? ZoneOffset.UTC : ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new JobException("the time zone of ClickHouse, " + Messages.quote(name) + ", is unknown to Java", e);
        }
    }

    /// Only what differs is sent, since a user may be forbidden to change a setting.
    private static Map<String, String> changes(List<List<String>> current, Map<String, String> wanted) {
        Map<String, String> changes = new HashMap<>();
        for (List<String> setting : current) {
            String value = wanted.get(setting.get(0));
            if (value != null && !value.equals(setting.get(1))) {
                changes.put(setting.get(0), value);
            }
        }
        return Map.copyOf(changes);
    }

    /// As [Client#select], for a result of several rows, which no limit of the user's profile may cut short.
    public Request select(String rest, String... expressions) {
        return Request.of(Client.select(rest, expressions).sql(), forReading);
    }

    /// A type as this server means it; nothing if it is not supported.
    public Optional<WireType> type(String name) {
        return WireType.parse(name, zone).map(this::limited);
    }

    /// The type for a column of a new table: the nearest that this server has.
    public WireType typeFor(Field field) {
        WireType wanted = WireType.of(field);
        if (types.contains(wanted.family())) {
            return limited(wanted);
        }
        String older = switch (wanted.values()) {
            case DataType.Bool _ -> "UInt8";
            case DataType.Date _ -> "Date";
            case DataType.DateTime instants -> new DataType.DateTime(0, instants.zone()).toString();
            default -> "String";
        };
        return limited(WireType.named(older, wanted.nullable()));
    }

    private WireType limited(WireType type) {
        if (types.contains("Date32")) {
            return type;
        }
        return switch (type.family()) {
            case "Date" -> type.upTo(LAST_OLD_DAY);
            case "DateTime" -> type.upTo((LAST_OLD_DAY + 1L) * EpochDays.SECONDS_PER_DAY - 1);
            default -> type;
        };
    }
}
