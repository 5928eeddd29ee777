package dev.millrace.embulk.config;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/// Where something stands in a config.
///
/// @param path the keys that lead to it, such as `in.parser.columns[2].type`; empty for the top level
record Place(ConfigTree tree, Node node, String path) {
    /// A key that a template filled in may be the tail of a secret.
    Place key(ScalarNode key) {
        return key(tree.isFilledIn(key) ? "{{ }}" : key.getValue(), key);
    }

    Place key(String key, Node at) {
        return new Place(tree, at, (path.isEmpty() ? "" : path + ".") + Messages.printable(key));
    }

    Place item(int index, Node at) {
        return new Place(tree, at, path + "[" + index + "]");
    }

    Place at(Node other) {
        return new Place(tree, other, path);
    }

    int line() {
        return tree.origin(node).line();
    }

    String say(String message) {
        return this + ": " + message;
    }

    UsageException error(String problem) {
        return new UsageException(say(problem));
    }

    @Override
    public String toString() {
        return tree.origin(node).file() + ", line " + line() + (path.isEmpty() ? "" : ": " + path);
    }
}
