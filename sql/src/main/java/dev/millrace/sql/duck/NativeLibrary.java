package dev.millrace.sql.duck;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.JobException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.CodeSource;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.jar.JarEntry;

/// Finds DuckDB's library, which comes inside its JDBC driver and is too large to unpack on every run.
public final class NativeLibrary {
    private NativeLibrary() {}

    /// Unpacks the library into the given directory. It is found there if that directory holds millrace's jars.
    public static void main(String[] arguments) throws IOException {
        unpack(Path.of(arguments[0], fileName()));
    }

    /// The copy beside this class's jar, or else the one in the user's cache, which is made on first use.
    static Path find() {
        return besideJar().orElseGet(() -> {
            String cache = requireNonNullElse(System.getenv("XDG_CACHE_HOME"), "");
            Path base = cache.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(cache);
            return cached(base.resolve("millrace"));
        });
    }

    static Path cached(Path directory) {
        try {
            Files.createDirectories(directory, ownerOnly(directory));
            if (isPosix(directory) && othersMayWrite(directory)) {
                throw new JobException("other users can write to " + directory
                        + ", so DuckDB is not loaded from there; run chmod 700 on it");
            }
            JarEntry entry = ((JarURLConnection) resource().openConnection()).getJarEntry();
            Path library = directory.resolve(Long.toHexString(entry.getCrc()) + "-" + fileName());
            if (!Files.isRegularFile(library) || Files.size(library) != entry.getSize()) {
                unpack(library);
            }
            return library;
        } catch (IOException e) {
            throw JobException.cannot("unpack DuckDB into " + directory + " (XDG_CACHE_HOME names another place)", e);
        }
    }

    /// The attributes of a directory that is for its owner alone.
    static FileAttribute<?>[] ownerOnly(Path directory) {
        return isPosix(directory)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
                }
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static boolean othersMayWrite(Path directory) throws IOException {
        Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(directory);
        return permissions.contains(PosixFilePermission.GROUP_WRITE)
                || permissions.contains(PosixFilePermission.OTHERS_WRITE);
    }

    private static Optional<Path> besideJar() {
        CodeSource source = NativeLibrary.class.getProtectionDomain().getCodeSource();
        if (source == null || !source.getLocation().getProtocol().equals("file")) {
            return Optional.empty();
        }
        try {
            Path library = Path.of(source.getLocation().toURI()).resolveSibling(fileName());
            return Files.isRegularFile(library) ? Optional.of(library) : Optional.empty();
        } catch (URISyntaxException _) {
            return Optional.empty();
        }
    }

    /// Other processes see all of the file or none of it.
    private static void unpack(Path library) throws IOException {
        Path partial = library.resolveSibling(UUID.randomUUID() + ".tmp");
        try (InputStream packed = resource().openStream()) {
            Files.copy(packed, partial);
            Files.move(partial, library, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static URL resource() {
        URL found = NativeLibrary.class.getResource("/" + fileName());
        if (found == null) {
            throw new JobException(
                    "this statement needs DuckDB, but no duckdb_jdbc on the class path has " + fileName());
        }
        return found;
    }

    private static String fileName() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ", 2)[0];
        String processor = System.getProperty("os.arch").replace("aarch64", "arm64");
        return "libduckdb_java.so_" + (system.equals("mac") ? "macos" : system) + "_" + processor;
    }
}
