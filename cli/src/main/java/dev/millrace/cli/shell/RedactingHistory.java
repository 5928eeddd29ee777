package dev.millrace.cli.shell;

import dev.millrace.sql.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jline.reader.impl.history.DefaultHistory;

/// The statements that were typed. While the shell runs they can be recalled as they were; the file, which is for its
/// owner alone, has them without their secrets.
final class RedactingHistory extends DefaultHistory {
    private static final int MAX_KEPT = 500;

    private final Path directory;
    private final Path file;

    RedactingHistory(Path directory) {
        this.directory = directory;
        this.file = directory.resolve("history");
        kept().forEach(line -> internalAdd(Instant.EPOCH, line.translateEscapes()));
    }

    @Override
    public void add(Instant time, String text) {
        super.add(time, text);
        if (Files.isDirectory(directory)
                && !text.isBlank()
                && !Shell.FAREWELL.matcher(text).matches()) {
            List<String> lines = new ArrayList<>(kept());
            lines.add(Session.redact(text)
                    .replace("\\", "\\\\")
                    .replace("\n", "\\n")
                    .replace("\r", "\\r"));
            keep(lines.subList(Math.max(0, lines.size() - MAX_KEPT), lines.size()));
        }
    }

    private List<String> kept() {
        try {
            return Files.readAllLines(file);
        } catch (IOException _) {
            return List.of();
        }
    }

    private void keep(List<String> lines) {
        try {
            Path staged = Files.createTempFile(directory, ".history", ".tmp");
            Files.move(Files.write(staged, lines), file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException _) {
            // A shell on a read-only directory works without a history.
        }
    }
}
