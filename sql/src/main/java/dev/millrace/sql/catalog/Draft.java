package dev.millrace.sql.catalog;

import dev.millrace.core.error.JobException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/// Marks the rows of a table that is not yet in the catalog. The mark is a locked file, so one without a lock was left
/// by a process that was killed.
public final class Draft implements AutoCloseable {
    static final String EXTENSION = "draft";

    private final Path file;
    private final FileChannel channel;

    Draft(Path file) {
        this.file = file;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            var _ = channel.lock();
        } catch (IOException e) {
            throw JobException.cannot("create " + file, e);
        }
    }

    static boolean isAbandoned(Path file) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            return channel.tryLock() != null;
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
