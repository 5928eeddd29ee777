package dev.millrace.cli.command;

import dev.millrace.embulk.Invocation;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The flags that Embulk takes with any config.
final class ConfigOptions {
    private final Supplier<Optional<Map<String, String>>> properties;

    ConfigOptions(Arguments arguments) {
        properties = arguments.pairs("-X", "An Embulk system property, such as max_threads.");
        // These tell Embulk where its plugins are. Ours are built in.
        arguments.ignored("-b", "--bundle", "-L", "--load", "-I", "--load-path", "-C", "--classpath");
    }

    static Supplier<Optional<Path>> diff(Arguments arguments, String description) {
        return arguments.option("-c --config-diff FILE", Path.class, description);
    }

    Invocation invocation(String config, @Nullable Path diff, @Nullable Path output) {
        return new Invocation(Path.of(config), diff, output, properties.get().orElse(Map.of()), System.getenv());
    }
}
