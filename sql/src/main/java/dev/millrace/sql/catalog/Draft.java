package dev.millrace.sql.catalog;

import dev.millrace.core.error.JobException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/// Marks the rows of a table that is not yet in the catalog, or is about to leave it. The mark is a locked file, so one
/// without a lock was left
/// by a process that was killed.
public final class Draft implements AutoCloseable {
    static final String EXTENSION = "draft";

    private final Path file;
    private final FileChannel channel;

    Draft(Path file) {
        this.file = file;
        try {
            channel = lock(file);
        } catch (IOException e) {
            throw JobException.cannot("create " + file, e);
        }
    }

    /// Until it is locked, another process may take the mark for abandoned and remove it.
    private static FileChannel lock(Path file) throws IOException {
        while (true) {
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            var _ = channel.lock();
            if (Files.exists(file)) {
                return channel;
            }
            channel.close();
        }
    }

    /// Leaves a mark without a lock, unless there is one.
    static void abandon(Path file) {
        try {
            Files.createFile(file);
        } catch (IOException _) {
            // There are no rows, or a mark, or no room, which dropping a table must be able to make.
        }
    }

    /// Runs `remove` while it holds the mark, if no process does. Returns whether it has.
    static boolean ifAbandoned(Path file, Runnable remove) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            boolean abandoned = channel.tryLock() != null;
            if (abandoned) {
                remove.run();
            }
            return abandoned;
        } catch (NoSuchFileException | OverlappingFileLockException _) {
            return false;
        } catch (IOException e) {
            throw JobException.cannot("lock " + file, e);
        }
    }

    @Override
    public void close() {
        try (channel) {
            Files.deleteIfExists(file);
        } catch (IOException _) {
            // The mark counts as abandoned, and a later statement removes it.
        }
    }
}
