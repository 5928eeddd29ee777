package dev.millrace.embulk;

import dev.millrace.embulk.config.ConfigText;
import dev.millrace.embulk.config.ConfigTree;
import dev.millrace.embulk.liquid.Liquid;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// What a command line says of a config.
///
/// @param diff the config diff of `-c`, which need not exist yet
/// @param output where `-o` wants the next run's whole config
/// @param properties what Embulk takes as `-X key=value`
/// @param environment what a template knows as `env`
public record Invocation(
        Path config,
        @Nullable Path diff,
        @Nullable Path output,
        Map<String, String> properties,
        Map<String, String> environment) {

    /// Whether a command's argument names a config rather than data.
    public static boolean namesConfig(String argument) {
        return argument.matches("(?is).*\\.ya?ml(\\.liquid)?");
    }

    static boolean isTemplate(Path file) {
        return file.toString().endsWith(".liquid");
    }

    /// The config, rendered if it is a template, with the diff laid over it.
    ConfigTree read() {
        var tree = ConfigTree.parse(isTemplate(config) ? Liquid.render(config, environment) : ConfigText.of(config));
        return readDiff().map(tree::patchedBy).orElse(tree);
    }

    Optional<ConfigTree> readDiff() {
        return Optional.ofNullable(diff)
                .filter(Files::exists)
                .map(ConfigText::of)
                .filter(text -> !text.yaml().isBlank())
                .map(ConfigTree::parse);
    }

    boolean recordsProgress() {
        return diff != null || output != null;
    }
}
