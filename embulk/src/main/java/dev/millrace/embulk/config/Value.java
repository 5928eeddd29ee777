package dev.millrace.embulk.config;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.Secret;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/// One value of a config. A scalar has no type until an option asks for one, so `no`, `010` and `2020-01-02` reach a
/// text option as they were typed.
public final class Value {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    private static final Pattern RETYPED = Pattern.compile("(?i)yes|no|on|off|0[0-7]+|\\d{4}-\\d\\d-\\d\\d");

    private final Document document;
    private final Place place;
    private final Node node;
    private @Nullable Section section;

    Value(Document document, Place place, Node node) {
        this.document = document;
        this.place = place;
        this.node = node;
    }

    public String text() {
        String text = written();
        if (isPlain() && RETYPED.matcher(text).matches()) {
            differs(
                    "reads it as a YAML 1.1 boolean, number or date, and spells that anew",
                    "takes the text as written");
        }
        return text;
    }

    private boolean isPlain() {
        return node instanceof ScalarNode scalar && scalar.isPlain();
    }

    private String written() {
        if (!(node instanceof ScalarNode scalar)) {
            throw error("expected a single value; one that starts with { or [ needs quotes");
        }
        if (!node.getTag().getValue().startsWith(Tag.PREFIX) || node.getTag().equals(Tag.BINARY)) {
            throw error("YAML tags are not supported; a value that starts with ! needs quotes");
        }
        return scalar.getValue();
    }

    public Secret secret() {
        return new Secret(written());
    }

    public boolean flag() {
        return switch (written().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> {
                if (!isPlain()) {
                    differs("its Ruby plugins, such as bigquery, take any quoted word for true", "reads it as false");
                }
                yield false;
            }
            default -> throw expected("true or false");
        };
    }

    /// Reads a decimal number, which may have leading zeros and `_` between its digits.
    public long number(long min, long max) {
        String range = max == Long.MAX_VALUE ? "of at least " + min : "from " + min + " to " + max;
        try {
            long number = Long.parseLong(written().replace("_", ""));
            if (isPlain() && number > 7 && written().matches("0[0-7]+")) {
                differs("reads a leading zero as octal", "reads it as decimal");
            }
            if (number >= min && number <= max) {
                return number;
            }
        } catch (NumberFormatException _) {
            throw expected("a whole number " + range);
        }
        throw expected("a whole number " + range);
    }

    public int integer(int min, int max) {
        return (int) number(min, max);
    }

    /// Picks the constant whose name is the text, in any case.
    public <E extends Enum<E>> E choice(Class<E> type) {
        return choice(type, Enum::name);
    }

    /// Like [#choice(Class)], for names that are usually written in lower case.
    public <E extends Enum<E>> E lowerCaseChoice(Class<E> type) {
        return choice(type, constant -> constant.name().toLowerCase(Locale.ROOT));
    }

    private <E> E choice(Class<E> type, Function<E, String> name) {
        return choice(Stream.of(type.getEnumConstants()).collect(Collectors.toMap(name, constant -> constant)));
    }

    /// Picks the entry whose key is the text, in any case.
    public <T> T choice(Map<String, T> choices) {
        for (Map.Entry<String, T> choice : choices.entrySet()) {
            if (choice.getKey().equalsIgnoreCase(text())) {
                return choice.getValue();
            }
        }
        Set<String> names = new TreeSet<>(choices.keySet());
        throw error(
                "expected one of " + String.join(", ", names) + ", not " + shown() + Messages.suggest(text(), names));
    }

    /// Converts the text, and adds this value's place to a `UsageException` from `parser`.
    public <T> T parse(Function<String, T> parser) {
        String text = text();
        try {
            return parser.apply(text);
        } catch (UsageException e) {
            String problem = requireNonNull(e.getMessage());
            if (place.tree().isFilledIn(node) && !text.isEmpty()) {
                problem = problem.replace(Messages.quote(text), "'{{ }}'").replace(text, "{{ }}");
            }
            throw error(isOneLine() ? problem : "runs over several lines; check the indentation");
        }
    }

    public List<Value> list() {
        if (!(node instanceof SequenceNode sequence)) {
            throw error("expected a list");
        }
        List<Value> items = new ArrayList<>();
        for (Node item : sequence.getValue()) {
            items.add(new Value(document, place.item(items.size(), item), item));
        }
        return items;
    }

    public boolean isMap() {
        return node instanceof MappingNode;
    }

    public Section section() {
        if (!(node instanceof MappingNode mapping)) {
            throw error("expected keys with values");
        }
        if (section == null) {
            section = new Section(document, place, mapping);
            document.opened(section);
        }
        return section;
    }

    public UsageException error(String problem) {
        return place.error(problem);
    }

    public UsageException expected(String what) {
        return error("expected " + what + ", not " + shown());
    }

    /// Has the message logged when the job starts.
    public void warn(String message) {
        document.warn(place.say(message));
    }

    /// Tells `check` that this value acts otherwise than in Embulk.
    public void differs(String embulk, String millrace) {
        document.note(new Difference(place.toString(), embulk, millrace));
    }

    /// The text for a message, unless it may hold a secret.
    public String shown() {
        if (place.tree().isFilledIn(node)) {
            return "what the template filled in";
        }
        return isOneLine() ? Messages.quote(text()) : "a text of several lines";
    }

    /// A value that runs over several lines may have swallowed a secret, and so is never shown.
    private boolean isOneLine() {
        return node.getEndMark().orElseThrow().getLine()
                == node.getStartMark().orElseThrow().getLine();
    }

    boolean isNull() {
        return isPlain() && node.isResolved() && NULLS.contains(written());
    }

    boolean isBlank() {
        return isNull() && text().isEmpty();
    }

    /// Whether this value, or one directly inside it, can be named by an alias.
    boolean definesAnchor() {
        Stream<Node> inside = switch (node) {
            case MappingNode mapping -> mapping.getValue().stream().map(entry -> entry.getValueNode());
            case SequenceNode sequence -> sequence.getValue().stream();
            default -> Stream.empty();
        };
        return Stream.concat(Stream.of(node), inside)
                .anyMatch(each -> each.getAnchor().isPresent());
    }

    Place place() {
        return place;
    }
}
