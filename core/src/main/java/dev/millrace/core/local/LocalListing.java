package dev.millrace.core.local;

import dev.millrace.core.error.JobException;
import dev.millrace.core.store.ObjectInfo;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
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
    /// Whatever an open descriptor leads to, it is a stream: its owner has already chosen where reading or writing
    /// starts.
    private static final List<String> DESCRIPTORS = List.of("/dev/fd/", "/dev/std", "/proc/self/fd/");

    private final Path root;
    private final boolean followDirectoryLinks;
    private final List<ObjectInfo> found = new ArrayList<>();
    private final Set<Path> ancestors = new HashSet<>();

    private LocalListing(Path root, boolean followDirectoryLinks) {
        this.root = root;
        this.followDirectoryLinks = followDirectoryLinks;
    }

    static List<ObjectInfo> list(String prefix, int depth, boolean followDirectoryLinks) {
        String directory = prefix.substring(0, prefix.lastIndexOf('/') + 1);
        var listing = new LocalListing(Path.of(directory), followDirectoryLinks);
        if (Files.isDirectory(Path.of(directory))) {
            listing.walk(directory, prefix, depth);
        }
        listing.found.sort(Comparator.comparing(ObjectInfo::key, ObjectInfo.KEY_ORDER));
        return listing.found;
    }

    /// The ETag of a file is made of its identity, size and time of change.
    static ObjectInfo describe(String key, BasicFileAttributes attributes) {
        Instant modified = attributes.lastModifiedTime().toInstant();
        if (!attributes.isRegularFile() || DESCRIPTORS.stream().anyMatch(key::startsWith)) {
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
                if ((directory + name).startsWith(prefix) && !StagingFiles.isName(name)) {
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
                    && (!Files.isSymbolicLink(entry) || follows(entry, prefix, depth))) {
                walk(key + "/", prefix, depth == Integer.MAX_VALUE ? depth : depth - 1);
            }
        } catch (IOException e) {
            // Editors mark a file as locked with a hidden link that leads nowhere.
            if (!(e instanceof NoSuchFileException
                    && entry.getFileName().toString().startsWith("."))) {
                throw JobException.cannot("look up " + key, e);
            }
        }
    }

    /// In a listing of a whole tree, a link to a part of that tree would only repeat its files.
    private boolean follows(Path link, String prefix, int depth) throws IOException {
        boolean wholeTree = depth == Integer.MAX_VALUE && (prefix.isEmpty() || prefix.endsWith("/"));
        return followDirectoryLinks && !(wholeTree && link.toRealPath().startsWith(root.toRealPath()));
    }
}
