package dev.millrace.embulk.plugin;

import dev.millrace.core.error.UsageException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/// The paths that options of local files give.
public final class LocalPaths {
    private LocalPaths() {}

    /// Returns the text, or throws a `UsageException` if no file can have such a path.
    public static String checked(String path) {
        try {
            var _ = Path.of(path);
            return path;
        } catch (InvalidPathException e) {
            throw new UsageException("not a valid path: " + e.getReason(), e);
        }
    }
}
