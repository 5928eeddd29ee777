package dev.millrace.cli.command;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/// `--path`, for the commands that know tables.
final class CatalogOption {
    private static final Path USUAL = Path.of(".millrace");

    private final Supplier<Optional<Path>> path;

    CatalogOption(Arguments arguments) {
        path = arguments.option("--path DIR", Path.class, "Where tables are kept (default: .millrace).");
    }

    Path directory() {
        return path.get().orElse(USUAL);
    }
}
