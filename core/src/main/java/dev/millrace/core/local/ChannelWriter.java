package dev.millrace.core.local;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.JobException;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.StagedObject;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/// Writes a hidden staging file or, where nothing can be staged, straight to a pipe or device.
final class ChannelWriter implements ObjectWriter {
    /// The handle of an object that was never staged.
    static final String IN_PLACE = "";

    private static final String STAGING_PREFIX = ".millrace-";
    private static final String STAGING_SUFFIX = ".tmp";

    private final String key;
    private final FileChannel channel;
    private final String handle;
    private long size;

    private ChannelWriter(String key, FileChannel channel, String handle) {
        this.key = key;
        this.channel = channel;
        this.handle = handle;
    }

    static ChannelWriter inPlace(String key, FileChannel channel) {
        return new ChannelWriter(key, channel, IN_PLACE);
    }

    /// Stages in the nearest directory that exists, so that a failed job leaves no new one behind. The staging file
    /// is never open to more users than the file that it replaces.
    static ChannelWriter staging(String key, Path target) throws IOException {
        Path directory = requireNonNull(target.getParent());
        while (!Files.exists(directory)) {
            directory = requireNonNull(directory.getParent());
        }
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path path = directory.resolve(STAGING_PREFIX + unique + STAGING_SUFFIX);
        var options = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        if (!Files.exists(target) || Files.getFileAttributeView(target, PosixFileAttributeView.class) == null) {
            return new ChannelWriter(key, FileChannel.open(path, options), path.toString());
        }
        var permissions = Files.getPosixFilePermissions(target);
        FileChannel channel = FileChannel.open(path, options, PosixFilePermissions.asFileAttribute(permissions));
        Files.setPosixFilePermissions(path, permissions); // Gives back what the umask took.
        return new ChannelWriter(key, channel, path.toString());
    }

    static boolean isStagingName(String name) {
        return name.startsWith(STAGING_PREFIX) && name.endsWith(STAGING_SUFFIX);
    }

    static void remove(String handle) {
        try {
            if (!handle.equals(IN_PLACE)) {
                Files.deleteIfExists(Path.of(handle));
            }
        } catch (IOException e) {
            throw JobException.cannot("remove " + handle, e);
        }
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        try {
            Bounce.write(channel, size, data, offset, length);
        } catch (IOException e) {
            throw JobException.cannot("write " + key, e);
        }
        size += length;
    }

    @Override
    public CompletableFuture<StagedObject> finish() {
        try (channel) {
            if (!handle.equals(IN_PLACE)) {
                channel.force(false); // Else a power cut could leave the new name on a file with holes.
            }
            return CompletableFuture.completedFuture(new StagedObject(key, size, handle, List.of()));
        } catch (IOException e) {
            throw JobException.cannot("write " + key, e);
        }
    }

    @Override
    public void abort() {
        try (channel) {
            remove(handle);
        } catch (IOException e) {
            throw JobException.cannot("close " + key, e);
        }
    }
}
