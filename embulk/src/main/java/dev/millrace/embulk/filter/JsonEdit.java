package dev.millrace.embulk.filter;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.cast.Cast;
import java.io.Serializable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What the paths of a filter do to one JSON value, and to those within it. It is built while the config is read.
final class JsonEdit implements Change {
    /// A member or an item of the result.
    ///
    /// @param source the sibling whose value it takes
    /// @param fallback the JSON that it holds if there is no such sibling
    record Entry(JsonPath.Step source, String fallback) implements Serializable {}

    final Map<JsonPath.Step, JsonEdit> inner = new LinkedHashMap<>();

    /// Unless empty, these are all that is kept of an object or an array.
    final Map<JsonPath.Step, Entry> picked = new LinkedHashMap<>();

    final Set<JsonPath.Step> dropped = new HashSet<>();

    /// These follow the rest, unless the value has them already.
    final Map<JsonPath.Step, Entry> added = new LinkedHashMap<>();

    @Nullable
    Typecast cast;

    void drop(List<JsonPath.Step> path) {
        at(path.subList(0, path.size() - 1)).dropped.add(path.getLast());
    }

    void cast(List<JsonPath.Step> path, Typecast conversion) {
        at(path).cast = conversion;
    }

    /// Picks or adds a value, and the objects and arrays that lead to it.
    void put(List<JsonPath.Step> path, JsonPath.Step source, String fallback, boolean adds) {
        Map<JsonPath.Step, Entry> entries = adds ? added : picked;
        JsonPath.Step first = path.getFirst();
        if (path.size() == 1) {
            entries.put(first, new Entry(source, fallback));
        } else {
            entries.putIfAbsent(first, new Entry(first, path.get(1) instanceof JsonPath.Member ? "{}" : "[]"));
            at(List.of(first)).put(path.subList(1, path.size()), source, fallback, adds);
        }
    }

    private JsonEdit at(List<JsonPath.Step> path) {
        JsonEdit edit = this;
        for (JsonPath.Step step : path) {
            edit = edit.inner.computeIfAbsent(step, _ -> new JsonEdit());
        }
        return edit;
    }

    @Override
    public Step start(JobContext context, Cast.Failures refusals) {
        var editor = new JsonEditor(this, context);
        Cast edits = Cast.from(DataType.JSON).spelled(DataType.JSON, (column, row, out) -> {
            var json = (BytesColumn) column;
            editor.write(json.data(), json.starts()[row], json.ends()[row], out);
        });
        return (column, rows) -> edits.apply(column, rows, refusals);
    }
}
