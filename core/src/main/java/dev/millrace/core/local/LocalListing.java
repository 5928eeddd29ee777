package dev.millrace.core.local;

import dev.millrace.core.error.JobException;
import dev.millrace.core.store.ObjectInfo;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/// Lists files by a prefix of their path, as an object store lists keys. A file that cannot be examined is an error.
final class LocalListing {
    private final boolean followDirectoryLinks;
    private final List<ObjectInfo> found = new ArrayList<>();
    private final Set<Path> ancestors = new HashSet<>();

    private LocalListing(boolean followDirectoryLinks) {
        this.followDirectoryLinks = followDirectoryLinks;
    }

    static List<ObjectInfo> list(String prefix, int depth, boolean followDirectoryLinks) {
        String directory = prefix.substring(0, prefix.lastIndexOf('/') + 1);
        var listing = new LocalListing(followDirectoryLinks);
        if (Files.isDirectory(Path.of(directory))) {
            listing.walk(directory, prefix, depth);
        }
        listing.found.sort(Comparator.comparing(ObjectInfo::key, ObjectInfo.KEY_ORDER));
        return listing.found;
    }

    /// The ETag of a file is made of its identity, size and time of change.
    static ObjectInfo describe(String key, BasicFileAttributes attributes) {
        Instant modified = attributes.lastModifiedTime().toInstant();
        if (!attributes.isRegularFile()) {
            return new ObjectInfo(key, ObjectInfo.UNKNOWN_SIZE, "", modified, false);
        }
        String etag = Integer.toHexString(Objects.hashCode(attributes.fileKey()))
                + "-" + Long.toHexString(attributes.size())
                + "-" + Long.toHexString(attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
        return new ObjectInfo(key, attributes.size(), etag, modified, false);
    }

    private void walk(String directory, String prefix, int depth) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(Path.of(directory))) {
            Path real = Path.of(directory).toRealPath();
            if (!ancestors.add(real)) {
                return; // A link back to a directory that is being listed.
            }
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if ((directory + name).startsWith(prefix) && !ChannelWriter.isStagingName(name)) {
                    visit(entry, directory + name, prefix, depth);
                }
            }
            ancestors.remove(real);
        } catch (IOException e) {
            throw JobException.cannot("list " + (directory.isEmpty() ? "." : directory), e);
        }
    }

    private void visit(Path entry, String key, String prefix, int depth) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(entry, BasicFileAttributes.class);
            if (attributes.isRegularFile()) {
                found.add(describe(key, attributes));
            } else if (attributes.isDirectory()
                    && depth > 0
                    && (followDirectoryLinks || !Files.isSymbolicLink(entry))) {
                walk(key + "/", prefix, depth - 1);
            }
        } catch (IOException e) {
            throw JobException.cannot("look up " + key, e);
        }
    }
}
