package dev.millrace.testkit.google.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The `fields` parameter, such as `items(name,size),nextPageToken` or `status/state`.
public final class FieldMask {
    private final Map<String, FieldMask> members = new LinkedHashMap<>();
    private boolean whole;

    private FieldMask() {}

    public static FieldMask parse(String text) {
        var tokens = new ArrayDeque<>(List.of(text.replace(" ", "").split("(?<=[,()/.])|(?=[,()/.])", -1)));
        tokens.removeIf(String::isEmpty);
        var mask = new FieldMask();
        mask.readList(tokens);
        if (!tokens.isEmpty()) {
            throw ApiException.invalid("Invalid field selection " + text);
        }
        return mask;
    }

    private void readList(Deque<String> tokens) {
        do {
            readPath(tokens);
        } while (take(tokens, ","));
    }

    private void readPath(Deque<String> tokens) {
        String name = tokens.poll();
        if (name == null || ",()/.".contains(name)) {
            throw ApiException.invalid("Invalid field selection: a name is missing");
        }
        FieldMask member = members.computeIfAbsent(name, _ -> new FieldMask());
        if (take(tokens, "/") || take(tokens, ".")) {
            member.readPath(tokens);
        } else if (take(tokens, "(")) {
            member.readList(tokens);
            if (!take(tokens, ")")) {
                throw ApiException.invalid("Invalid field selection: a parenthesis is not closed");
            }
        } else {
            member.whole = true;
        }
    }

    private static boolean take(Deque<String> tokens, String token) {
        return token.equals(tokens.peek()) && tokens.remove(token);
    }

    public Map<String, FieldMask> members() {
        return Collections.unmodifiableMap(members);
    }

    public JsonNode apply(JsonNode value) {
        if (whole || !value.isContainerNode()) {
            return value;
        }
        if (value.isArray()) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(value.valueStream().map(this::apply).toList());
        }
        ObjectNode kept = Json.object();
        value.forEachEntry((name, member) -> {
            FieldMask mask = members.containsKey(name) ? members.get(name) : members.get("*");
            if (mask != null) {
                kept.set(name, mask.apply(member));
            }
        });
        return kept;
    }
}
