package dev.millrace.core.local;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.state.Directories;
import dev.millrace.core.state.Journal;
import dev.millrace.core.state.Saved;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/// Stages a file under a hidden name on the destination's file system, and publishes it by giving it its real name.
final class LocalStore implements Store {
    /// File locks keep other processes out, and this the other jobs of this one.
    private static final Object APPENDING = new Object();

    private final boolean followDirectoryLinks;
    private final Journal journal;

    LocalStore(boolean followDirectoryLinks, Journal journal) {
        this.journal = journal;
        this.followDirectoryLinks = followDirectoryLinks;
    }

    @Override
    public String describe(String key) {
        return key;
    }

    @Override
    public String path(String key) {
        return Path.of(key).toAbsolutePath().normalize().toString();
    }

    @Override
    public void delete(String key) {
        if (stat(key).filter(file -> !file.isPipe()).isPresent()) {
            ChannelWriter.remove(key);
        }
    }

    @Override
    public Optional<ObjectInfo> stat(String key) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(Path.of(key), BasicFileAttributes.class);
            return attributes.isDirectory() ? Optional.empty() : Optional.of(LocalListing.describe(key, attributes));
        } catch (NoSuchFileException _) {
            return Optional.empty();
        } catch (IOException e) {
            throw JobException.cannot("look up " + key, e);
        }
    }

    @Override
    public Stream<ObjectInfo> list(String prefix, int depth) {
        return LocalListing.list(prefix, depth, followDirectoryLinks).stream();
    }

    @Override
    public ObjectReader open(ObjectInfo object) {
        try {
            FileChannel channel = FileChannel.open(Path.of(object.key()));
            return new ChannelReader(channel, object, () -> requireUnchanged(object));
        } catch (IOException e) {
            throw JobException.cannot("read " + object.key(), e);
        }
    }

    private void requireUnchanged(ObjectInfo object) {
        if (!object.isPipe() && !hasVersion(object.key(), object.etag())) {
            throw new JobException(object.key() + " changed while it was being read");
        }
    }

    private boolean hasVersion(String key, String etag) {
        return stat(key).filter(now -> now.etag().equals(etag)).isPresent();
    }

    @Override
    public ObjectWriter create(String key, long expectedBytes) {
        try {
            if (key.endsWith("/") || Files.isDirectory(Path.of(key))) {
                throw new JobException("cannot write " + key + ": it is a directory; name a file in it");
            }
            // A device or FIFO is written in place: a rename would remove it.
            if (stat(key).filter(ObjectInfo::isPipe).isPresent()) {
                StandardStreams.refuseResuming(key, journal);
                return ChannelWriter.inPlace(key, FileChannel.open(Path.of(key), StandardOpenOption.APPEND));
            }
            Path target = target(key);
            Path staging = StagingFiles.newPath(target, journal);
            StagedObject.note(this, key, staging.toString(), journal);
            return ChannelWriter.staging(key, target, staging);
        } catch (IOException e) {
            throw JobException.cannot("write " + key, e);
        }
    }

    @Override
    public ObjectWriter reopen(String key, Saved checkpoint) {
        try {
            return ChannelWriter.reopen(key, checkpoint, journal);
        } catch (IOException e) {
            throw JobException.cannot("write " + key, e);
        }
    }

    /// Writing through a symbolic link changes the file that it points to.
    private static Path target(String key) throws IOException {
        Path path = Path.of(key);
        return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
    }

    @Override
    public void publish(StagedObject staged, Precondition condition) {
        if (staged.handle().equals(ChannelWriter.IN_PLACE)) {
            return;
        }
        if (staged.parts().stream().anyMatch(version -> hasVersion(staged.key(), version))) {
            discard(staged); // A kill may have come between giving it the new name and taking the old.
            return;
        }
        Path file = Path.of(staged.handle());
        if (!Files.exists(file)) {
            throw journal.deadEnd("cannot publish " + staged.key() + ": what was staged for it is gone");
        }
        try {
            Path target = target(staged.key());
            createDirectories(requireNonNull(target.getParent()));
            boolean moved = switch (condition) {
                case Precondition.Any() -> move(file, target);
                case Precondition.Absent() -> moveIfAbsent(file, target);
                case Precondition.Unchanged(String etag) -> moveIfUnchanged(file, target, etag);
            };
            if (!moved) {
                throw condition.violatedBy(staged.key());
            }
            Directories.syncParentOf(target);
        } catch (IOException e) {
            throw JobException.cannot("publish " + staged.key(), e);
        }
    }

    private static void createDirectories(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            createDirectories(requireNonNull(directory.getParent()));
            Files.createDirectories(directory);
            Directories.syncParentOf(directory);
        }
    }

    private static boolean move(Path staged, Path target) throws IOException {
        Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
        return true;
    }

    /// Holds a lock on the old file from the check to the rename. Whoever waits for it finds another file under the
    /// name.
    private boolean moveIfUnchanged(Path staged, Path target, String etag) throws IOException {
        synchronized (APPENDING) {
            try (FileChannel old = FileChannel.open(target, StandardOpenOption.WRITE);
                    var _ = old.lock()) {
                return hasVersion(target.toString(), etag) && move(staged, target);
            } catch (NoSuchFileException _) {
                return false;
            }
        }
    }

    /// A hard link is the one atomic way to take a name only if it is free. A move checks first, then renames.
    private static boolean moveIfAbsent(Path staged, Path target) throws IOException {
        try {
            Files.createLink(target, staged);
        } catch (FileAlreadyExistsException _) {
            return false;
        } catch (FileSystemException | UnsupportedOperationException _) {
            Files.move(staged, target); // FAT and some network mounts have no hard links.
        }
        Files.deleteIfExists(staged);
        return true;
    }

    @Override
    public void discard(StagedObject staged) {
        ChannelWriter.remove(staged.handle());
    }

    @Override
    public void discardNoted() {
        Cleanup.each(StagedObject.noted(this, journal), this::discard);
    }

    @Override
    public int sweep(String prefix, Instant before) {
        try {
            return StagingFiles.sweep(target(prefix), before);
        } catch (IOException e) {
            throw JobException.cannot("look for what was staged for " + prefix, e);
        }
    }
}
