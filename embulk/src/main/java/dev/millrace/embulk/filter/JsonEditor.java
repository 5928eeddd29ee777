package dev.millrace.embulk.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.runtime.JobContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Applies a [JsonEdit], for one thread. What it leaves alone is copied byte for byte, so numbers keep their digits.
final class JsonEditor {
    private static final int MEMBER = -1;
    private static final int EVERY = -2;

    /// A step that the edit names, with all that it says of it.
    private static final class Target {
        /// That of an item, or else MEMBER or EVERY.
        private final int index;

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
            this.index = switch (step) {
                case JsonPath.Item item -> item.index();
                case JsonPath.Member _ -> MEMBER;
                case JsonPath.Every _ -> EVERY;
            };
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
    private final Target[] targets;
    private final Entry[] picked;
    private final Entry[] added;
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
        this.targets = named.values().toArray(Target[]::new);
        this.cast = edit.cast == null ? null : new JsonCast(edit.cast, context);
    }

    private static Entry[] entries(Map<JsonPath.Step, JsonEdit.Entry> entries, Function<JsonPath.Step, Target> target) {
        return entries.entrySet().stream()
                .map(entry -> new Entry(
                        target.apply(entry.getKey()),
                        target.apply(entry.getValue().source()),
                        (entry.getValue().fallback() + " ".repeat(Words.PADDING)).getBytes(UTF_8)))
                .toArray(Entry[]::new);
    }

    /// Appends what becomes of a value.
    void write(byte[] data, int start, int end, ByteOutput out) {
        int mark = out.size();
        if (targets.length > 0 && (data[start] == '{' || data[start] == '[')) {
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
            target.found = -1;
        }
        out.write(data[start]);
        int empty = out.size();
        int copied = start + 1;
        for (int part = 0; part < parts.count(); part++) {
            Target own = find(part);
            if (own != null && picked.length == 0) {
                int kept = own.dropped ? parts.start(part) : parts.valueStart(part);
                out.write(data, copied, kept - copied);
                if (!own.dropped) {
                    value(own, data, kept, parts.end(part), out);
                }
                copied = parts.end(part) + 1;
            }
        }
        if (picked.length == 0 && copied < end - 1) {
            value(null, data, copied, end - 1, out);
        }
        for (Entry entry : picked) {
            put(data, entry, out);
        }
        for (Entry entry : added) {
            if (entry.target.found < 0 && entry.target.index != EVERY) {
                put(data, entry, out);
            }
        }
        out.setSize(Math.max(empty, out.size() - 1)); // Each part was followed by a comma.
        out.write(data[end - 1]);
    }

    /// Notes the part in the targets that name it, and returns one that changes it. Its own beats `[*]`.
    private @Nullable Target find(int part) {
        Target own = null;
        for (Target target : targets) {
            if (parts.isObject()
                    ? (target.index == MEMBER && parts.hasKey(part, target.key))
                    : (target.index == part || target.index == EVERY)) {
                target.found = part;
                if ((target.dropped || target.editor != null) && (own == null || own.index == EVERY)) {
                    own = target;
                }
            }
        }
        return own;
    }

    private void put(byte[] data, Entry entry, ByteOutput out) {
        if ((entry.target.index == MEMBER) != parts.isObject()) {
            return;
        }
        int part = entry.source.found;
        out.write(entry.target.label);
        if (entry.source.index == EVERY) {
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
