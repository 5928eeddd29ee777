package dev.millrace.embulk.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.runtime.JobContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Applies a [JsonEdit], for one thread. What it leaves alone is copied byte for byte, so numbers keep their digits.
final class JsonEditor {
    /// A step that the edit names, with all that it says of it.
    private static final class Target {
        private final JsonPath.Step step;

        /// Of a member: as UTF-8, and as the JSON that leads up to its value. Empty for an item.
        private final byte[] key;

        private final byte[] label;
        private final boolean dropped;
        private final @Nullable JsonEditor editor;

        /// Its place in the present object or array, or -1.
        private int found;

        Target(JsonPath.Step step, JsonEdit edit, JobContext context) {
            String name = step instanceof JsonPath.Member(String member) ? member : null;
            JsonEdit inner = edit.inner.get(step);
            this.step = step;
            this.key = requireNonNullElse(name, "").getBytes(UTF_8);
            this.label = (name == null ? "" : JsonSpans.quoted(name) + ":").getBytes(UTF_8);
            this.dropped = edit.dropped.contains(step);
            this.editor = inner == null ? null : new JsonEditor(inner, context);
        }
    }

    /// @param fallback with padding after it
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Entry(Target target, Target source, byte[] fallback) {}

    private final JsonSpans parts = new JsonSpans();
    private final List<Target> targets;
    private final List<Entry> picked;
    private final List<Entry> added;
    private final @Nullable JsonCast cast;

    JsonEditor(JsonEdit edit, JobContext context) {
        Map<JsonPath.Step, Target> named = new LinkedHashMap<>();
        Function<JsonPath.Step, Target> target =
                step -> named.computeIfAbsent(step, _ -> new Target(step, edit, context));
        this.picked = entries(edit.picked, target);
        this.added = entries(edit.added, target);
        Stream.concat(edit.inner.keySet().stream(), edit.dropped.stream()).forEach(step -> {
            var _ = target.apply(step);
        });
        this.targets = List.copyOf(named.values());
        this.cast = edit.cast == null ? null : new JsonCast(edit.cast, context);
    }

    private static List<Entry> entries(
            Map<JsonPath.Step, JsonEdit.Entry> entries, Function<JsonPath.Step, Target> target) {
        return entries.entrySet().stream()
                .map(entry -> new Entry(
                        target.apply(entry.getKey()),
                        target.apply(entry.getValue().source()),
                        (entry.getValue().fallback() + " ".repeat(Words.PADDING)).getBytes(UTF_8)))
                .toList();
    }

    /// Appends what becomes of a value.
    void write(byte[] data, int start, int end, ByteOutput out) {
        int mark = out.size();
        if (!targets.isEmpty() && (data[start] == '{' || data[start] == '[')) {
            rebuild(data, start, end, out);
        } else {
            out.write(data, start, end - start);
        }
        if (cast != null) {
            cast.replaceFrom(mark, out);
        }
    }

    private void rebuild(byte[] data, int start, int end, ByteOutput out) {
        parts.split(data, start, end);
        for (Target target : targets) {
            target.found = parts.count() - 1;
            while (target.found >= 0 && !names(target, target.found)) {
                target.found--;
            }
        }
        out.write(data[start]);
        int empty = out.size();
        if (picked.isEmpty()) {
            for (int part = 0; part < parts.count(); part++) {
                keep(data, part, out);
            }
        }
        for (Entry entry : picked) {
            put(data, entry, out);
        }
        for (Entry entry : added) {
            if (entry.target.found < 0 && !(entry.target.step instanceof JsonPath.Every)) {
                put(data, entry, out);
            }
        }
        out.setSize(Math.max(empty, out.size() - 1)); // Each part was followed by a comma.
        out.write(data[end - 1]);
    }

    private boolean names(Target target, int part) {
        return switch (target.step) {
            case JsonPath.Member _ -> parts.isObject() && parts.hasKey(part, target.key);
            case JsonPath.Item(int index) -> !parts.isObject() && index == part;
            case JsonPath.Every _ -> !parts.isObject();
        };
    }

    /// A step that names the part itself beats `[*]`.
    private void keep(byte[] data, int part, ByteOutput out) {
        Target own = null;
        for (Target target : targets) {
            if (target.found >= part
                    && names(target, part)
                    && (target.dropped || target.editor != null)
                    && (own == null || own.step instanceof JsonPath.Every)) {
                own = target;
            }
        }
        if (own == null || !own.dropped) {
            out.write(data, parts.start(part), parts.valueStart(part) - parts.start(part));
            value(own, data, parts.valueStart(part), parts.end(part), out);
        }
    }

    private void put(byte[] data, Entry entry, ByteOutput out) {
        if (entry.target.step instanceof JsonPath.Member != parts.isObject()) {
            return;
        }
        int part = entry.source.found;
        out.write(entry.target.label);
        if (entry.source.step instanceof JsonPath.Every) {
            for (int item = 0; item < parts.count(); item++) {
                value(entry.target, data, parts.valueStart(item), parts.end(item), out);
            }
        } else if (part >= 0) {
            value(entry.target, data, parts.valueStart(part), parts.end(part), out);
        } else {
            value(entry.target, entry.fallback, 0, entry.fallback.length - Words.PADDING, out);
        }
    }

    private static void value(@Nullable Target target, byte[] data, int start, int end, ByteOutput out) {
        if (target == null || target.editor == null) {
            out.write(data, start, end - start);
        } else {
            target.editor.write(data, start, end, out);
        }
        out.write((byte) ',');
    }
}
