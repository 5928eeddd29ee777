package dev.millrace.clickhouse.client;

import dev.millrace.core.remote.Part;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// One statement for a server.
///
/// @param id the server runs only one statement with the same ID at a time
/// @param settings by name
/// @param rows what an `INSERT` brings
public record Request(
        String sql,
        String id,
        Map<String, String> settings,
        @Nullable Part rows) {
    public static Request of(String sql, Map<String, String> settings) {
        return new Request(sql, "millrace-" + UUID.randomUUID(), settings, null);
    }

    public Request carrying(Part part) {
        return new Request(sql, id, settings, part);
    }

    /// The same statement, which the server turns away for as long as one with this ID runs.
    public Request after(String earlierId) {
        return new Request(sql, earlierId, settings, rows);
    }

    /// A name in quotes, as SQL spells it.
    public static String identifier(String name) {
        return "`" + name.replace("\\", "\\\\").replace("`", "\\`") + "`";
    }
}
