package dev.millrace.embulk.config;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/// The keys of one YAML map. Asking for a key makes it known; [Document#read] refuses the others.
public final class Section {
    static final String MERGE_KEY = "<<";

    private final Document document;
    private final Place place;
    private final Map<String, Value> entries = new LinkedHashMap<>();
    private final Set<String> known = new LinkedHashSet<>();

    Section(Document document, Place place, MappingNode mapping) {
        this.document = document;
        this.place = place;
        collect(mapping, new HashSet<>());
    }

    /// A map's own keys beat those that it merges, and an earlier merge beats a later one.
    private void collect(MappingNode mapping, Set<Node> visited) {
        if (!visited.add(mapping)) {
            return;
        }
        Map<String, Integer> lines = new HashMap<>();
        List<Node> merged = new ArrayList<>();
        for (NodeTuple entry : mapping.getValue()) {
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw place.at(entry.getKeyNode()).error("a key must be a single word; {{ }} needs a Liquid template");
            }
            Node value = entry.getValueNode();
            Place at = place.key(key);
            if (key.isPlain() && key.getValue().equals(MERGE_KEY)) {
                merged.addAll(value instanceof SequenceNode list ? list.getValue() : List.of(value));
            } else if (lines.putIfAbsent(key.getValue(), at.line()) == null) {
                entries.putIfAbsent(key.getValue(), new Value(document, at, value));
            } else {
                throw at.error("the key is given twice, first on line " + lines.get(key.getValue()));
            }
        }
        for (Node source : merged) {
            if (!(source instanceof MappingNode map)) {
                throw place.key(MERGE_KEY, source).error("only maps can be merged");
            }
            collect(map, visited);
        }
    }

    /// The key's value, unless it is absent or null.
    public Optional<Value> find(String key) {
        known.add(key);
        Value value = entries.get(key);
        if (value != null && value.isNull() && value.text().startsWith("N")) {
            value.warn(value.shown() + " without quotes leaves the option unset; quote it if you mean the text");
        }
        return Optional.ofNullable(value).filter(found -> !found.isNull());
    }

    public Value require(String key) {
        Value value = requireName(key);
        if (value.isNull()) {
            throw value.error("needs a value; quote " + value.shown() + " if you mean the text");
        }
        return value;
    }

    /// Like [#require], for a key whose value names something, so that a bare `null` is a word like any other.
    public Value requireName(String key) {
        known.add(key);
        Value value = entries.get(key);
        if (value == null) {
            throw missing(key);
        }
        if (value.isBlank()) {
            throw value.error("needs a value");
        }
        return value;
    }

    /// Whether the key is present and null, which for a few options differs from being absent.
    public boolean isNull(String key) {
        return entries.containsKey(key) && find(key).isEmpty();
    }

    public String text(String key, String fallback) {
        return find(key).map(Value::text).orElse(fallback);
    }

    public boolean flag(String key, boolean fallback) {
        return find(key).map(Value::flag).orElse(fallback);
    }

    public long number(String key, long fallback, long min) {
        return find(key).map(value -> value.number(min, Long.MAX_VALUE)).orElse(fallback);
    }

    public int integer(String key, int fallback, int min) {
        return find(key).map(value -> value.integer(min, Integer.MAX_VALUE)).orElse(fallback);
    }

    public <E extends Enum<E>> E choice(String key, E fallback) {
        return find(key)
                .map(value -> value.choice(fallback.getDeclaringClass()))
                .orElse(fallback);
    }

    public List<Value> list(String key) {
        return find(key).map(Value::list).orElse(List.of());
    }

    /// All entries in order, for a map whose keys the user chooses.
    public Map<String, Value> entries() {
        known.addAll(entries.keySet());
        return Collections.unmodifiableMap(entries);
    }

    /// Accepts keys without reading them.
    public void ignore(String... keys) {
        known.addAll(List.of(keys));
    }

    /// Accepts keys that do something in Embulk and nothing here. `check` lists those that are set.
    public void withoutEffect(String embulk, String reason, String... keys) {
        for (String key : keys) {
            find(key).ifPresent(value -> value.differs(embulk, "no effect: " + reason));
        }
    }

    /// Tells `check` that the option, whether it is set or left at its default, acts otherwise than in Embulk.
    public void differs(String key, String embulk, String millrace) {
        Value value = entries.get(key);
        String option = value == null
                ? place.key(key, place.node()) + " (default)"
                : value.place().toString();
        document.note(new Difference(option, embulk, millrace));
    }

    /// As [#differs], for an option whose default alone is not Embulk's.
    public void defaultDiffers(String key, String embulk, String millrace) {
        if (find(key).isEmpty()) {
            differs(key, embulk, millrace);
        }
    }

    /// Accepts keys that are only there to define anchors, unless they look like a known key that is absent.
    public void ignoreAnchorHolders() {
        List<String> absent =
                known.stream().filter(key -> !entries.containsKey(key)).toList();
        entries.forEach((key, value) -> {
            if (value.definesAnchor() && Messages.suggest(key, absent).isEmpty()) {
                known.add(key);
            }
        });
    }

    /// Builds something from several options, and adds this section's place to a `UsageException` from `builder`.
    public <T> T check(Supplier<T> builder) {
        try {
            return builder.get();
        } catch (UsageException e) {
            throw error(requireNonNull(e.getMessage()));
        }
    }

    public UsageException error(String problem) {
        return place.error(problem);
    }

    /// Blames a key that looks like a misspelling of the required one, if there is any.
    private UsageException missing(String required) {
        return unknownKeys()
                .filter(entry ->
                        !Messages.suggest(entry.getKey(), List.of(required)).isEmpty())
                .findFirst()
                .map(this::unknown)
                .orElseGet(() -> error("'" + required + "' is required"));
    }

    void refuseUnknownKeys() {
        unknownKeys().findFirst().ifPresent(entry -> {
            throw unknown(entry);
        });
    }

    private Stream<Map.Entry<String, Value>> unknownKeys() {
        return entries.entrySet().stream().filter(entry -> !known.contains(entry.getKey()));
    }

    private UsageException unknown(Map.Entry<String, Value> entry) {
        Value value = entry.getValue();
        String suggestion = Messages.suggest(entry.getKey(), known);
        if (value.isBlank() && suggestion.isEmpty()) {
            // Inside braces, `password:abc` and the tail of `password: a,bc` are keys. Neither may be shown.
            return place.at(value.place().node())
                    .error("unknown key without a value; put a space after ':' and quote values that hold commas");
        }
        return value.error("unknown key" + suggestion);
    }
}
