package dev.millrace.embulk.config;

import dev.millrace.core.runtime.Secret;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/// Hides the credentials of a config that is to be shown. It goes by the look of keys and values, since the config may
/// name plugins that nothing has read.
final class Credentials {
    private static final Pattern KEYS = Pattern.compile(
            "(?i)pass(word|phrase|wd)?$|secret|token|key_id|keyfile|external_id|authorization|credential"
                    + "|(api|access|account|private).?key");

    /// A password within a URL or a connection string.
    private static final Pattern VALUES = Pattern.compile("(?i)://[^/:\\s]*:[^/\\s]*@|(password|pwd|secret|token)=");

    /// By identity, so that a value is also hidden where its anchor is defined.
    private final Set<Node> secrets = Collections.newSetFromMap(new IdentityHashMap<>());

    private final IdentityHashMap<Node, Node> copies = new IdentityHashMap<>();

    private final Predicate<Node> suspect;

    private Credentials(Predicate<Node> suspect) {
        this.suspect = suspect;
    }

    /// @param suspect tells which other scalars to hide
    static Node hiddenIn(Node root, Predicate<Node> suspect) {
        var credentials = new Credentials(suspect);
        var _ = credentials.copy(root); // Finds them.
        credentials.copies.clear();
        return credentials.copy(root);
    }

    private Node copy(Node node) {
        Node known = copies.putIfAbsent(node, Settings.scalar(new Secret("").toString()));
        if (known != null || isSecret(node)) {
            return copies.getOrDefault(node, node);
        }
        Node copy = switch (node) {
            case MappingNode map -> {
                List<NodeTuple> entries =
                        map.getValue().stream().map(this::copy).toList();
                yield new MappingNode(map.getTag(), entries, map.getFlowStyle());
            }
            case SequenceNode list ->
                new SequenceNode(
                        list.getTag(), list.getValue().stream().map(this::copy).toList(), list.getFlowStyle());
            default -> node;
        };
        copies.put(node, copy);
        return copy;
    }

    private boolean isSecret(Node node) {
        return secrets.contains(node)
                || (node instanceof ScalarNode text
                        && (suspect.test(text)
                                || VALUES.matcher(text.getValue()).find()));
    }

    private NodeTuple copy(NodeTuple entry) {
        if (entry.getKeyNode() instanceof ScalarNode key
                && KEYS.matcher(key.getValue()).find()) {
            secrets.add(entry.getValueNode());
        }
        return new NodeTuple(copy(entry.getKeyNode()), copy(entry.getValueNode()));
    }
}
