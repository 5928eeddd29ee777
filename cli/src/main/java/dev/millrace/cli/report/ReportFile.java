package dev.millrace.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/// A file that describes a job. It replaces only its own kind, so a mistyped name cannot cost an input or an output.
public final class ReportFile {
    private final Path path;
    private final String name;
    private final String content;
    private final String start;

    private ReportFile(Path path, String name, String content, String start) {
        this.path = path;
        this.name = name;
        this.content = content;
        this.start = start;
    }

    /// Refuses a path that cannot be written, before the job has published anything.
    ///
    /// @param name what messages call the file, as in "the report"
    /// @param content what it holds, with its article
    /// @param start the ASCII text that every file of this kind starts with
    public static ReportFile check(Path path, String name, String content, String start) {
        var file = new ReportFile(path, name, content, start);
        String refusal = "cannot write the " + name + " to " + path + ": ";
        Path existing = Files.exists(path) ? path : path.toAbsolutePath().getParent();
        if (Files.isDirectory(path) || existing == null || !Files.isWritable(existing)) {
            throw new UsageException(refusal + "it must be a file in a local directory that exists and is writable");
        }
        if (file.holdsOtherData()) {
            throw new UsageException(refusal + file.otherData());
        }
        return file;
    }

    public void write(String text) {
        try {
            if (holdsOtherData()) {
                throw new IOException(otherData());
            }
            Files.writeString(path, text);
        } catch (IOException e) {
            throw JobException.cannot("write the " + name + " of the finished job to " + path, e);
        }
    }

    private String otherData() {
        return "it holds something other than " + content;
    }

    private boolean holdsOtherData() {
        if (!Files.isRegularFile(path) || path.startsWith("/dev/stdout") || path.startsWith("/dev/stderr")) {
            return false;
        }
        try (InputStream old = Files.newInputStream(path)) {
            String found = new String(old.readNBytes(start.length()), UTF_8);
            return !found.isEmpty() && !found.equals(start);
        } catch (IOException e) {
            throw JobException.cannot("read " + path, e);
        }
    }
}
