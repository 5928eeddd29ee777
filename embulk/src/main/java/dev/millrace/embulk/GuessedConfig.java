package dev.millrace.embulk;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.embulk.config.ConfigTree;
import dev.millrace.embulk.config.Settings;
import dev.millrace.embulk.guess.Guess;
import java.nio.file.Path;

/// A seed config with its `decoders` and `parser` completed from the input.
public final class GuessedConfig {
    private final ConfigTree seed;
    private final Settings guess;

    /// Also writes the result to the invocation's output, if it has one.
    public GuessedConfig(Invocation invocation, JobContext context) {
        Path output = invocation.output();
        if (output != null) {
            ConfigFiles.requireWritable(output);
        }
        seed = invocation.read();
        guess = Guess.of(seed, context);
        if (output != null) {
            ConfigFiles.writeConfig(output, seed.yamlWith(guess), context);
        }
    }

    /// The YAML with its credentials hidden.
    public String shown() {
        return seed.shownWith(guess);
    }
}
