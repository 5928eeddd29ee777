package dev.millrace.embulk.plugin;

import dev.millrace.core.error.Messages;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/// The plugins of one kind, by the name that `type` gives. Register a lambda rather than a constructor reference, so
/// that a plugin's class is loaded only when a config names it.
public final class Registry<P> {
    private final String kind;
    private final Map<String, Supplier<P>> plugins;

    public Registry(String kind, Map<String, Supplier<P>> plugins) {
        this.kind = kind;
        this.plugins = new TreeMap<>(plugins);
    }

    public P pluginFor(Section options) {
        Value type = options.requireName("type");
        Supplier<P> plugin = plugins.get(type.text());
        if (plugin == null) {
            throw type.error(type.shown() + " is not a supported " + kind + " plugin; the supported ones are "
                    + String.join(", ", plugins.keySet()) + Messages.suggest(type.text(), plugins.keySet()));
        }
        return plugin.get();
    }
}
