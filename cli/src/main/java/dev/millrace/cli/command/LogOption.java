package dev.millrace.cli.command;

import dev.millrace.cli.report.Terminal;
import dev.millrace.core.runtime.Log;
import java.util.Optional;
import java.util.function.Supplier;

/// `--log-level`.
final class LogOption {
    private final Supplier<Optional<Log.Level>> level;

    LogOption(Arguments arguments) {
        level = arguments.option("-l --log-level LEVEL", Log.Level.class, "error, warn, info, debug or trace.");
    }

    Log on(Terminal terminal) {
        return terminal.log(level.get().orElse(Log.Level.INFO));
    }
}
