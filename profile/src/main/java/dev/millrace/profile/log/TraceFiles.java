package dev.millrace.profile.log;

import dev.millrace.profile.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/// The trace log: a file for each sampled statement, which gets its name only once it is whole. The directory's name
/// gives the version of their format.
final class TraceFiles {
    static final long MAX_BYTES = 64 << 20;
    private static final int MAX_FILES = 500;
    private static final String WHOLE = ".trace";
    private static final String PARTIAL = ".partial";

    private final LogDirectory directory;
    private final long maxBytes;

    TraceFiles(Path logs, long maxBytes) {
        this.directory = new LogDirectory(logs.resolve("trace_log.v1"));
        this.maxBytes = maxBytes;
    }

    /// Oldest first.
    List<Path> list() {
        return directory.list().stream()
                .filter(file -> file.toString().endsWith(WHOLE))
                .toList();
    }

    void add(String queryId, Profile profile) throws IOException {
        long micros = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
        String name = String.format(Locale.ROOT, "%019d-%s", micros, UUID.randomUUID());
        Path partial = directory.path().resolve(name + PARTIAL);
        Path whole = directory.path().resolve(name + WHOLE);
        directory.append(partial, TraceFormat.encode(queryId, profile));
        Files.move(partial, whole, StandardCopyOption.ATOMIC_MOVE);
        dropOldest(whole);
    }

    /// What a killed process has left counts too, and so goes in its turn.
    private void dropOldest(Path added) throws IOException {
        long bytes = 0;
        int count = 0;
        for (Path file : directory.list().reversed()) {
            if (file.toString().endsWith(WHOLE) || file.toString().endsWith(PARTIAL)) {
                bytes += LogDirectory.size(file);
                count++;
                if ((bytes > maxBytes || count > MAX_FILES) && !file.equals(added)) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }
}
