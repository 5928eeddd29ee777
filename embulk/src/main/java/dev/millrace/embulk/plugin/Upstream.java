package dev.millrace.embulk.plugin;

import dev.millrace.core.job.Transform;
import dev.millrace.core.type.Schema;
import java.util.Map;

/// What a plugin knows of the rows that reach it.
///
/// @param timestampPatterns the `format` that the input gave to a column, by column name
/// @param minTaskBytes consecutive inputs share a task until it holds this many bytes
public record Upstream(Schema schema, Map<String, String> timestampPatterns, long minTaskBytes) {
    public Upstream after(Transform transform) {
        return new Upstream(transform.schema(schema), timestampPatterns, minTaskBytes);
    }
}
