package dev.millrace.embulk.input;

import dev.millrace.embulk.plugin.InputPlugin;
import dev.millrace.embulk.plugin.Registry;
import java.util.Map;
import java.util.Set;

/// The supported inputs.
public final class Inputs {
    /// The options that an incremental run changes for the next.
    public static final Set<String> PROGRESS = Set.of(LastPath.OPTION, LastModifiedTime.OPTION, Ledger.OPTION);

    public static final Registry<InputPlugin> PLUGINS = new Registry<>(
            "input",
            Map.of(
                    "file", () -> new FileInput(),
                    "gcs", () -> new GcsInput(),
                    "random", () -> new RandomInput(),
                    "s3", () -> new S3Input()));

    private Inputs() {}
}
