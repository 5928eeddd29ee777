package dev.millrace.core.local;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.ProcessId;
import dev.millrace.core.state.Journal;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The hidden files in which output waits for the commit. Each name tells which process owns the file.
final class StagingFiles {
    private static final String PREFIX = ".millrace-";
    private static final String SUFFIX = ".tmp";

    private StagingFiles() {}

    /// In the nearest directory that exists, so that a failed job leaves no new one behind.
    static Path newPath(Path target, Journal journal) {
        ProcessId owner = ProcessId.owning(journal);
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path directory = nearestDirectory(requireNonNull(target.getParent()));
        return directory.resolve(PREFIX
                + String.join("-", owner.machine(), Long.toString(owner.pid()), unique)
                + ending(target.getName(directory.getNameCount())));
    }

    /// Tells which entry of its directory a file is meant for, or is to go under.
    private static String ending(Path entry) {
        return "-" + Integer.toHexString(entry.toString().hashCode()) + SUFFIX;
    }

    private static Path nearestDirectory(Path path) {
        Path directory = path;
        while (!Files.isDirectory(directory)) {
            directory = requireNonNull(directory.getParent());
        }
        return directory;
    }

    static boolean isName(String name) {
        return name.startsWith(PREFIX) && name.endsWith(SUFFIX);
    }

    /// Looks beside a file, or everywhere under a directory. What was staged before those directories were made lies
    /// further up, among the files of other destinations.
    static int sweep(Path destination, Instant before) throws IOException {
        Path home = nearestDirectory(destination);
        List<Path> abandoned =
                new ArrayList<>(abandoned(home, home.equals(destination) ? Integer.MAX_VALUE : 1, SUFFIX, before));
        for (Path made = home; made.getParent() != null; made = made.getParent()) {
            Path above = made.getParent();
            if (Files.isReadable(above) && Files.isWritable(above)) {
                abandoned.addAll(abandoned(above, 1, ending(requireNonNull(made.getFileName())), before));
            }
        }
        Cleanup.each(abandoned, path -> ChannelWriter.remove(path.toString()));
        return abandoned.size();
    }

    /// Other jobs' files may come and go meanwhile.
    private static List<Path> abandoned(Path directory, int depth, String ending, Instant before) throws IOException {
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(directory.toRealPath(), Set.of(), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
                String name = String.valueOf(path.getFileName());
                if (attributes.isRegularFile()
                        && name.endsWith(ending)
                        && isAbandoned(
                                name, attributes.lastModifiedTime().toInstant().isBefore(before))) {
                    found.add(path);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path path, IOException failure) throws IOException {
                return failure instanceof NoSuchFileException
                        ? FileVisitResult.CONTINUE
                        : super.visitFileFailed(path, failure);
            }
        });
        return found;
    }

    private static boolean isAbandoned(String name, boolean silent) {
        if (!isName(name)) {
            return false;
        }
        Matcher owner = Pattern.compile("-(\\p{XDigit}{16})-(\\d{1,10})-").matcher(name);
        return owner.find()
                ? new ProcessId(owner.group(1), Long.parseLong(owner.group(2))).isGone(() -> silent)
                : silent;
    }
}
