package dev.millrace.core.local;

import dev.millrace.core.error.JobException;
import dev.millrace.core.state.Directories;
import dev.millrace.core.state.Journal;
import dev.millrace.core.state.Saved;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.StagedObject;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/// Writes a hidden staging file or, where nothing can be staged, straight to a pipe or device.
final class ChannelWriter implements ObjectWriter {
    /// The handle of an object that was never staged.
    static final String IN_PLACE = "";

    /// @param size how much of the staging file counts
    private record Mark(String path, long size) {}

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

    /// The staging file is never open to more users than the file that it replaces.
    static ChannelWriter staging(String key, Path target, Path path) throws IOException {
        var options = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        if (!Files.exists(target) || Files.getFileAttributeView(target, PosixFileAttributeView.class) == null) {
            return new ChannelWriter(key, FileChannel.open(path, options), path.toString());
        }
        var permissions = Files.getPosixFilePermissions(target);
        FileChannel channel = FileChannel.open(path, options, PosixFilePermissions.asFileAttribute(permissions));
        Files.setPosixFilePermissions(path, permissions); // Gives back what the umask took.
        return new ChannelWriter(key, channel, path.toString());
    }

    static ChannelWriter reopen(String key, Saved checkpoint, Journal journal) throws IOException {
        Mark mark = checkpoint.as(Mark.class);
        Path path = Path.of(mark.path);
        if (!Files.exists(path) || Files.size(path) < mark.size) {
            throw journal.deadEnd("what was staged for " + key + " is gone");
        }
        FileChannel channel = FileChannel.open(path, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
        var writer = new ChannelWriter(key, channel.truncate(mark.size).position(mark.size), mark.path);
        writer.size = mark.size;
        return writer;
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
            if (handle.equals(IN_PLACE)) {
                return CompletableFuture.completedFuture(new StagedObject(key, size, handle, List.of()));
            }
            channel.force(false); // Else a power cut could leave the new name on a file with holes.
            // A file keeps its version under a new name, which tells a later run that it has been published.
            String version = LocalListing.describe(
                            handle, Files.readAttributes(Path.of(handle), BasicFileAttributes.class))
                    .etag();
            return CompletableFuture.completedFuture(new StagedObject(key, size, handle, List.of(version)));
        } catch (IOException e) {
            throw JobException.cannot("write " + key, e);
        }
    }

    @Override
    public Cost checkpointCost() {
        return handle.equals(IN_PLACE) ? Cost.IMPOSSIBLE : Cost.LOW;
    }

    @Override
    public Supplier<Saved> checkpoint() {
        var mark = new Mark(handle, size);
        return () -> {
            try (FileChannel file = FileChannel.open(Path.of(handle))) { // The writer's own may be closed by now.
                file.force(false);
            } catch (IOException e) {
                throw JobException.cannot("write " + key, e);
            }
            Directories.syncParentOf(Path.of(handle));
            return Saved.of(mark);
        };
    }

    @Override
    public void abort() {
        try {
            remove(handle);
        } finally {
            suspend();
        }
    }

    @Override
    public void suspend() {
        try {
            channel.close();
        } catch (IOException e) {
            throw JobException.cannot("close " + key, e);
        }
    }
}
