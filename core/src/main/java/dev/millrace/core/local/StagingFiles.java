package dev.millrace.core.local;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.ProcessId;
import dev.millrace.core.state.Journal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The hidden files in which output waits for the commit. Each name tells which process owns the file.
final class StagingFiles {
    private static final String PREFIX = ".millrace-";
    private static final String SUFFIX = ".tmp";

    private StagingFiles() {}

    /// In the nearest directory that exists, so that a failed job leaves no new one behind.
    static Path newPath(Path target, Journal journal) {
        ProcessId owner = ProcessId.owning(journal);
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        return nearestDirectory(requireNonNull(target.getParent()))
                .resolve(PREFIX + String.join("-", owner.machine(), Long.toString(owner.pid()), unique) + SUFFIX);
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

    /// Looks beside a file, or everywhere under a directory.
    static int sweep(Path destination, Instant before) throws IOException {
        int depth = Files.isDirectory(destination) ? Integer.MAX_VALUE : 1;
        List<Path> abandoned;
        try (Stream<Path> found = Files.find(
                nearestDirectory(destination).toRealPath(),
                depth,
                (path, attributes) -> attributes.isRegularFile()
                        && isAbandoned(
                                String.valueOf(path.getFileName()),
                                attributes.lastModifiedTime().toInstant().isBefore(before)))) {
            abandoned = found.toList();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        Cleanup.each(abandoned, path -> ChannelWriter.remove(path.toString()));
        return abandoned.size();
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
