package dev.millrace.sql.catalog;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.JobException;
import dev.millrace.sql.syntax.TableId;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// Keeps other processes from writing a local table while it is dropped or replaced, as their rows would be lost. It
/// takes the lock that a reader's DuckDB takes on the table's file, so readers go on.
///
/// This process must not have the table attached: closing any channel to a file gives up all its locks on that file.
public final class WriterGuard implements AutoCloseable {
    public static final WriterGuard NONE = new WriterGuard(null);

    private final @Nullable FileChannel channel;

    private WriterGuard(@Nullable FileChannel channel) {
        this.channel = channel;
    }

    /// Throws if the table is being written.
    static WriterGuard take(TableId table, Path rows) {
        try {
            var guard = new WriterGuard(FileChannel.open(rows));
            boolean locked = false;
            try {
                locked = requireNonNull(guard.channel).tryLock(0, Long.MAX_VALUE, true) != null;
            } finally {
                if (!locked) {
                    guard.close();
                }
            }
            if (!locked) {
                throw new JobException("the table " + table
                        + " is being written by another process; try again when that has finished");
            }
            return guard;
        } catch (NoSuchFileException _) {
            return NONE;
        } catch (IOException e) {
            throw JobException.cannot("lock " + rows, e);
        }
    }

    @Override
    public void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException _) {
            // Nothing was written, and the lock ends with the process at the latest.
        }
    }
}
