package dev.millrace.embulk.filter;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.ColumnType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// A place within a json column, such as `$.payload.items[*].id` or `$['payload']['a.b'][0]`.
///
/// @param steps from the column's value on; at least one
record JsonPath(String column, List<Step> steps) {
    private static final Pattern STEP =
            Pattern.compile("\\.?\\[ *(?:'(?<single>(?:[^'\\\\]|\\\\.)*+)'|\"(?<double>(?:[^\"\\\\]|\\\\.)*+)\""
                    + "|(?<index>\\d{1,9})|\\*) *]"
                    + "|\\.(?:\\*|(?<bare>[^.\\[]+))");

    /// Leads from an object or an array to what it holds.
    sealed interface Step extends Serializable {}

    record Member(String key) implements Step {}

    record Item(int index) implements Step {}

    /// Each item of an array.
    record Every() implements Step {}

    /// A column that really has such a name comes first.
    static boolean isPath(Value name, Schema input) {
        return (name.text().startsWith("$.") || name.text().startsWith("$["))
                && !input.names().contains(name.text());
    }

    static void refuseTimestamp(ColumnType type, Value given) {
        if (type == ColumnType.TIMESTAMP) {
            throw given.error("JSON holds no timestamps");
        }
    }

    static JsonPath parse(String text) {
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        int at = text.startsWith("$") ? 1 : 0;
        while (at > 0 && step.region(at, text.length()).lookingAt()) {
            steps.add(step(step));
            at = step.end();
        }
        if (at < text.length() || steps.size() < 2 || !(steps.getFirst() instanceof Member(String column))) {
            throw new UsageException(
                    "a path is $.column followed by .key, ['key'], [0] or [*], not " + Messages.quote(text));
        }
        return new JsonPath(column, List.copyOf(steps.subList(1, steps.size())));
    }

    private static Step step(Matcher found) {
        if (found.group("index") != null) {
            return new Item(Integer.parseInt(found.group("index")));
        }
        return Stream.of("single", "double", "bare")
                .map(found::group)
                .filter(Objects::nonNull)
                .findFirst()
                .<Step>map(key -> new Member(key.replaceAll("\\\\(.)", "$1")))
                .orElseGet(Every::new);
    }

    /// Reads a path that differs from this one only in its last step.
    JsonPath sibling(String text) {
        JsonPath other = parse(text);
        if (!other.column.equals(column)
                || !other.parent().equals(parent())
                || (other.steps.getLast() instanceof Member) != (steps.getLast() instanceof Member)) {
            throw new UsageException("a path can only be copied within its own object or array");
        }
        return other;
    }

    private List<Step> parent() {
        return steps.subList(0, steps.size() - 1);
    }
}
