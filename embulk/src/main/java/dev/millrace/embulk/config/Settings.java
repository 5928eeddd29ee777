package dev.millrace.embulk.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/// Builds a YAML map for a config or a config diff, spelled so that Embulk's YAML 1.1 reads the same values.
public final class Settings {
    /// Text that no version of YAML takes for anything else.
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:y|n|yes|no|on|off|true|false|null)$)[\\p{L}_/][\\p{L}\\w./-]*");

    private final List<NodeTuple> entries = new ArrayList<>();

    public Settings put(String key, String text) {
        return add(key, scalar(text));
    }

    public Settings put(String key, long number) {
        return add(key, plain(Long.toString(number)));
    }

    public Settings put(String key, boolean flag) {
        return add(key, plain(Boolean.toString(flag)));
    }

    public Settings putNull(String key) {
        return add(key, plain("null"));
    }

    public Settings put(String key, Settings map) {
        return add(key, map.node());
    }

    /// Each item takes one line.
    public Settings put(String key, List<Settings> items) {
        List<Node> lines = items.stream().map(item -> item.node(FlowStyle.FLOW)).toList();
        return add(key, new SequenceNode(Tag.SEQ, lines, FlowStyle.BLOCK));
    }

    public Settings without(Set<String> keys) {
        entries.removeIf(entry -> keys.contains(((ScalarNode) entry.getKeyNode()).getValue()));
        return this;
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public String yaml() {
        return Yaml.print(node());
    }

    Node node() {
        return node(FlowStyle.BLOCK);
    }

    private Node node(FlowStyle style) {
        return new MappingNode(Tag.MAP, List.copyOf(entries), style);
    }

    private Settings add(String key, Node value) {
        entries.add(new NodeTuple(plain(key), value));
        return this;
    }

    static Node scalar(String text) {
        if (PLAIN.matcher(text).matches()) {
            return plain(text);
        }
        boolean printable = text.chars().noneMatch(c -> Character.isISOControl(c) && c != '\n');
        ScalarStyle quoted = text.contains("\n") ? ScalarStyle.LITERAL : ScalarStyle.SINGLE_QUOTED;
        return new ScalarNode(Tag.STR, text, printable ? quoted : ScalarStyle.DOUBLE_QUOTED);
    }

    private static Node plain(String text) {
        return new ScalarNode(Tag.STR, text, ScalarStyle.PLAIN);
    }
}
