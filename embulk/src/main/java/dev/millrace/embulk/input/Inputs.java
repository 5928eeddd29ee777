package dev.millrace.embulk.input;

import dev.millrace.embulk.plugin.InputPlugin;
import dev.millrace.embulk.plugin.Registry;
import java.util.Map;

/// The supported inputs.
public final class Inputs {
    public static final Registry<InputPlugin> PLUGINS = new Registry<>(
            "input",
            Map.of(
                    "file", () -> new FileInput(),
                    "gcs", () -> new GcsInput(),
                    "random", () -> new RandomInput(),
                    "s3", () -> new S3Input()));

    private Inputs() {}
}
