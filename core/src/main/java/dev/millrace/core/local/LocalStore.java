package dev.millrace.core.local;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.JobException;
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
import java.util.Optional;
import java.util.stream.Stream;

/// Stages a file under a hidden name on the destination's file system, and publishes it by giving it its real name.
final class LocalStore implements Store {
    private final boolean followDirectoryLinks;

    LocalStore(boolean followDirectoryLinks) {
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
            return stat(key).filter(ObjectInfo::isPipe).isPresent()
                    ? ChannelWriter.inPlace(key, FileChannel.open(Path.of(key), StandardOpenOption.APPEND))
                    : ChannelWriter.staging(key, target(key));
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
        if (condition instanceof Precondition.Unchanged(String etag) && !hasVersion(staged.key(), etag)) {
            throw condition.violatedBy(staged.key());
        }
        try {
            Path target = target(staged.key());
            Files.createDirectories(requireNonNull(target.getParent()));
            if (!(condition instanceof Precondition.Absent)) {
                Files.move(Path.of(staged.handle()), target, StandardCopyOption.ATOMIC_MOVE);
            } else if (!moveIfAbsent(Path.of(staged.handle()), target)) {
                throw condition.violatedBy(staged.key());
            }
        } catch (IOException e) {
            throw JobException.cannot("publish " + staged.key(), e);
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
}
