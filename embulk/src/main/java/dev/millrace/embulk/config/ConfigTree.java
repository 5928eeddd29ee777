package dev.millrace.embulk.config;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/// A parsed config, whose parts may come from several files.
public final class ConfigTree {
    private static final int MAX_MERGE_DEPTH = 16;

    private final Node root;
    private final Map<String, ConfigText> texts;

    private ConfigTree(Node root, Map<String, ConfigText> texts) {
        this.root = root;
        this.texts = texts;
    }

    public static ConfigTree parse(ConfigText text) {
        return new ConfigTree(Yaml.parse(text), Map.of(text.file(), text));
    }

    /// Lays `patch` over this config as Embulk does with a config diff: maps by key, and lists by position.
    public ConfigTree patchedBy(ConfigTree patch) {
        Map<String, ConfigText> both = new HashMap<>(patch.texts);
        both.putAll(texts);
        return new ConfigTree(merge(root, patch.root), both);
    }

    /// The YAML of this config with `patch` laid over it. Comments are not kept.
    public String yamlWith(Settings patch) {
        return Yaml.print(merge(root, patch.node()));
    }

    /// As [#yamlWith], for showing: credentials are hidden, and so is all that a template's variables filled in.
    public String shownWith(Settings patch) {
        return Yaml.print(Credentials.hiddenIn(merge(root, patch.node()), this::isFilledIn));
    }

    /// A text for telling whether the config has changed, apart from its credentials and some options of one section.
    public String settingsWithout(String section, Set<String> options) {
        List<NodeTuple> entries = entries(root).stream()
                .map(entry -> hasKey(entry, section)
                        ? new NodeTuple(entry.getKeyNode(), without(entry.getValueNode(), options))
                        : entry)
                .toList();
        return Yaml.print(Credentials.hiddenIn(new MappingNode(Tag.MAP, entries, FlowStyle.BLOCK), _ -> false));
    }

    private static Node without(Node map, Set<String> keys) {
        List<NodeTuple> kept = entries(map).stream()
                .filter(entry -> keys.stream().noneMatch(key -> hasKey(entry, key)))
                .toList();
        return new MappingNode(Tag.MAP, kept, FlowStyle.BLOCK);
    }

    private static List<NodeTuple> entries(Node node) {
        return node instanceof MappingNode map ? map.getValue() : List.of();
    }

    Node root() {
        return root;
    }

    ConfigText.Span origin(Node node) {
        Mark start = node.getStartMark().orElseThrow();
        return textOf(start).origin(start.getIndex(), start.getLine());
    }

    /// Whether a template's variable gave any of the node's text.
    boolean isFilledIn(Node node) {
        return node.getStartMark()
                .filter(start -> textOf(start)
                        .isFilledIn(
                                start.getIndex(),
                                node.getEndMark().orElseThrow().getIndex()))
                .isPresent();
    }

    private ConfigText textOf(Mark mark) {
        return requireNonNull(texts.get(mark.getName()));
    }

    private static Node merge(Node base, Node patch) {
        if (base instanceof MappingNode map && patch instanceof MappingNode changes) {
            List<NodeTuple> entries = new ArrayList<>(map.getValue());
            changes.getValue().forEach(change -> apply(change, entries, map));
            FlowStyle style = (changes.getValue().isEmpty() ? map : changes).getFlowStyle();
            return new MappingNode(map.getTag(), true, entries, style, map.getStartMark(), map.getEndMark());
        }
        if (base instanceof SequenceNode list && patch instanceof SequenceNode changes) {
            List<Node> items = new ArrayList<>(list.getValue());
            for (int i = 0; i < changes.getValue().size(); i++) {
                Node change = changes.getValue().get(i);
                if (i < items.size()) {
                    items.set(i, merge(items.get(i), change));
                } else {
                    items.add(change);
                }
            }
            return new SequenceNode(
                    list.getTag(), true, items, list.getFlowStyle(), list.getStartMark(), list.getEndMark());
        }
        return patch;
    }

    private static void apply(NodeTuple change, List<NodeTuple> entries, MappingNode base) {
        String key = change.getKeyNode() instanceof ScalarNode name ? name.getValue() : "";
        NodeTuple result = find(base, key, MAX_MERGE_DEPTH)
                .filter(_ -> !(change.getValueNode() instanceof ScalarNode))
                .map(old -> new NodeTuple(old.getKeyNode(), merge(old.getValueNode(), change.getValueNode())))
                .orElse(change);
        IntStream.range(0, entries.size())
                .filter(index -> hasKey(entries.get(index), key))
                .findFirst()
                .ifPresentOrElse(index -> entries.set(index, result), () -> entries.add(result));
    }

    /// Looks among a map's own entries, and then among those that it takes in with `<<`.
    private static Optional<NodeTuple> find(Node node, String key, int depth) {
        if (depth == 0 || node instanceof ScalarNode) {
            return Optional.empty();
        }
        List<NodeTuple> own = entries(node);
        List<Node> merged = node instanceof SequenceNode list
                ? list.getValue()
                : own.stream()
                        .filter(entry -> hasKey(entry, Section.MERGE_KEY))
                        .map(NodeTuple::getValueNode)
                        .toList();
        return own.stream()
                .filter(entry -> hasKey(entry, key))
                .findFirst()
                .or(() -> merged.stream()
                        .flatMap(source -> find(source, key, depth - 1).stream())
                        .findFirst());
    }

    private static boolean hasKey(NodeTuple entry, String key) {
        return entry.getKeyNode() instanceof ScalarNode name && name.getValue().equals(key);
    }
}
