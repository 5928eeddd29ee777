package dev.millrace.embulk.config;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import org.snakeyaml.engine.v2.nodes.Node;

/// Where something stands in a config.
///
/// @param path the keys that lead to it, such as `in.parser.columns[2].type`; empty for the top level
record Place(String file, int line, String path) {
    Place key(String key, Node at) {
        return new Place(file, lineOf(at), (path.isEmpty() ? "" : path + ".") + Messages.printable(key));
    }

    Place item(int index, Node at) {
        return new Place(file, lineOf(at), path + "[" + index + "]");
    }

    Place at(Node node) {
        return new Place(file, lineOf(node), path);
    }

    String say(String message) {
        return file + ", line " + line + ": " + (path.isEmpty() ? "" : path + ": ") + message;
    }

    UsageException error(String problem) {
        return new UsageException(say(problem));
    }

    static int lineOf(Node node) {
        return node.getStartMark().orElseThrow().getLine() + 1;
    }
}
