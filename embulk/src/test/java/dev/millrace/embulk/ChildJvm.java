package dev.millrace.embulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.engine.Engine;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Runs a config in a JVM of its own, for what cannot be seen or set within this one.
final class ChildJvm {
    private ChildJvm() {}

    public static void main(String[] arguments) {
        for (String config : arguments) {
            try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
                Engine.run(EmbulkConfig.load(Path.of(config), Map.of()).job(), context);
            }
        }
    }

    /// Returns the standard output of a run that succeeds.
    static String run(Path config, Map<String, String> environment, String... flags)
            throws IOException, InterruptedException {
        return run(List.of(config), environment, flags);
    }

    static String run(List<Path> configs, Map<String, String> environment, String... flags)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(flags));
        command.add(ChildJvm.class.getName());
        configs.forEach(config -> command.add(config.toString()));
        Path errors = configs.getFirst().resolveSibling("stderr");
        var builder = new ProcessBuilder(command).redirectError(errors.toFile());
        builder.environment().putAll(environment);
        Process child = builder.start();
        String output = new String(child.getInputStream().readAllBytes(), UTF_8);
        assertThat(child.waitFor()).as(Files.readString(errors)).isZero();
        return output;
    }
}
