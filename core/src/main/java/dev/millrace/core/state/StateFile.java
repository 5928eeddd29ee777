package dev.millrace.core.state;

import dev.millrace.core.error.JobException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// A journal in a file that only its owner can read, and only one process can hold.
///
/// Entries are appended. To drop any, a new file is written, locked and renamed over the old. The file is a
/// `RandomAccessFile`, as an interrupt would close a channel and so give up the lock.
public final class StateFile implements Journal, AutoCloseable {
    private final Path path;
    private final Path draft;
    private List<StateLines.Entry> entries = new ArrayList<>();
    private RandomAccessFile file;

    private StateFile(Path path, RandomAccessFile file) {
        this.path = path;
        this.draft = path.resolveSibling("." + path.getFileName() + ".millrace-draft");
        this.file = file;
    }

    /// Makes the file if there is none.
    public static StateFile open(Path path) {
        try {
            if (Files.exists(path) && !Files.isRegularFile(path)) {
                throw new IOException("it is not a regular file");
            }
            Path real = Files.isSymbolicLink(path) ? path.toRealPath() : path;
            var state = new StateFile(real, lock(real));
            try {
                state.rewrite(StateLines.read(Channels.newInputStream(state.file.getChannel())));
            } catch (IOException | RuntimeException e) {
                state.file.close();
                throw e;
            }
            return state;
        } catch (IOException e) {
            throw JobException.cannot("use " + path + " as the resume state", e);
        }
    }

    /// A lock is worth nothing if its file has been replaced or removed meanwhile.
    private static RandomAccessFile lock(Path path) throws IOException {
        try {
            if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createFile(
                        path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            } else {
                Files.createFile(path);
            }
        } catch (FileAlreadyExistsException _) {
            // An earlier run has left it.
        }
        Object identity = identity(path);
        var file = new RandomAccessFile(path.toFile(), "rw");
        try {
            if (file.getChannel().tryLock() != null && Objects.equals(identity, identity(path))) {
                return file;
            }
        } catch (OverlappingFileLockException | NoSuchFileException _) {
            // The other run is in this process, or has just ended.
        }
        file.close();
        throw new IOException("another run is using it");
    }

    private static Object identity(Path path) throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    }

    @Override
    public boolean isKept() {
        return true;
    }

    @Override
    public synchronized <T> List<T> all(String name, Class<T> type) {
        return entries.stream()
                .filter(entry -> entry.name().equals(name))
                .map(entry -> entry.value().as(type))
                .toList();
    }

    @Override
    public void note(String name, Record value) {
        append(StateLines.entry(name, value), false);
    }

    @Override
    public void pledge(String name, Record value) {
        append(StateLines.entry(name, value), true);
    }

    private synchronized void append(StateLines.Entry entry, boolean sync) {
        try {
            long start = file.getFilePointer();
            try {
                file.write(entry.line());
            } catch (IOException e) {
                file.setLength(start); // A full disk may have room again for the next line.
                throw e;
            }
            entries.add(entry);
            if (sync) {
                file.getFD().sync();
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    @Override
    public void replace(String name, Record value) {
        change(other -> !other.equals(name), List.of(StateLines.entry(name, value)));
    }

    @Override
    public void retain(Predicate<String> names) {
        change(names, List.of());
    }

    private synchronized void change(Predicate<String> kept, List<StateLines.Entry> added) {
        try {
            List<StateLines.Entry> content = Stream.concat(
                            entries.stream().filter(entry -> kept.test(entry.name())), added.stream())
                    .toList();
            if (content.isEmpty()) {
                file.setLength(
                        StateLines.header().length); // It takes no room on a full disk, and no time before the exit.
                entries.clear();
            } else {
                rewrite(content);
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private void rewrite(List<StateLines.Entry> content) throws IOException {
        Files.deleteIfExists(draft);
        RandomAccessFile next = lock(draft);
        try {
            next.write(StateLines.header());
            for (StateLines.Entry entry : content) {
                next.write(entry.line());
            }
            next.getFD().sync();
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            next.close();
            Files.deleteIfExists(draft);
            throw e;
        }
        file.close();
        file = next;
        entries = new ArrayList<>(content);
        Directories.syncParentOf(path);
    }

    @Override
    public void requireSame(String name, Supplier<String> description) {
        Digest now = Digest.of(description.get());
        if (!recall(name, Digest.class, () -> now).equals(now)) {
            throw deadEnd("the " + name + " changed");
        }
    }

    @Override
    public JobException deadEnd(String problem) {
        return new JobException("cannot resume from " + path + ": " + problem
                + "; to start anew, first discard the earlier run with 'millrace cleanup' and the same --resume");
    }

    @Override
    public Path companion(String extension) {
        return path.resolveSibling(path.getFileName() + "." + extension);
    }

    public synchronized boolean isEmpty() {
        return entries.isEmpty();
    }

    /// Removes the file if it has no entries.
    @Override
    public synchronized void close() {
        try (var _ = file) {
            if (entries.isEmpty()) {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private JobException cannotWrite(IOException cause) {
        return JobException.cannot("write the resume state " + path, cause);
    }
}
