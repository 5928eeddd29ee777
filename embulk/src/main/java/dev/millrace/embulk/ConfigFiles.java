package dev.millrace.embulk;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.Store;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/// Writes configs and config diffs, whole or not at all.
final class ConfigFiles {
    private ConfigFiles() {}

    /// Refuses a path before the work whose result it is to take.
    static void requireWritable(Path file) {
        Path directory = file.toAbsolutePath().getParent();
        boolean writable =
                Files.exists(file) ? Files.isWritable(file) : directory != null && Files.isDirectory(directory);
        boolean replaceable = isDevice(file) || (directory != null && Files.isWritable(directory));
        if (Files.isDirectory(file) || !writable || !replaceable) {
            throw new UsageException(
                    "cannot write " + file + ": it must be a file in a writable directory that exists");
        }
        if (Invocation.isTemplate(file)) {
            throw new UsageException("cannot write " + file + ": the result is YAML, and would replace a template");
        }
    }

    static boolean isDevice(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
    }

    /// As [#write], for a config, which may hold credentials: only its owner can read a new one.
    static void writeConfig(Path file, String yaml, JobContext context) {
        try {
            if (!Files.exists(file)
                    && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
        } catch (IOException e) {
            throw JobException.cannot("write " + file, e);
        }
        write(file, yaml, context);
    }

    /// A file that is replaced keeps its permissions.
    static void write(Path file, String yaml, JobContext context) {
        Store local = context.get(LocalFiles.DEFAULT);
        byte[] bytes = yaml.getBytes(StandardCharsets.UTF_8);
        ObjectWriter writer = local.create(file.toString(), bytes.length);
        try {
            writer.write(bytes, 0, bytes.length);
            local.publish(writer.finish().join(), new Precondition.Any());
        } catch (JobException e) {
            writer.abort();
            throw e;
        }
    }
}
