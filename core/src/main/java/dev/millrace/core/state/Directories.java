package dev.millrace.core.state;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/// Makes names durable.
public final class Directories {
    private Directories() {}

    /// Has the name of a file that was made or renamed outlast a power cut, where the system can.
    public static void syncParentOf(Path file) {
        try (FileChannel directory =
                FileChannel.open(requireNonNull(file.toAbsolutePath().getParent()))) {
            directory.force(true);
        } catch (IOException _) {
            // Windows, some network mounts and a directory that may not be read refuse. The name is there all the same.
        }
    }
}
