package dev.millrace.testkit;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/// Finds the programs that `scripts/tools` installs, and gives their servers ports and directories.
public final class Tools {
    private Tools() {}

    /// `$MILLRACE_TOOLS`, or else `.tools` in the project's root, which the property `millrace.root` names.
    public static Path directory() {
        String given = System.getenv("MILLRACE_TOOLS");
        Path directory = given == null || given.isEmpty()
                ? Path.of(System.getProperty("millrace.root", ""), ".tools")
                : Path.of(given);
        return directory.toAbsolutePath();
    }

    /// Runs one of the programs that `scripts/tools compressors` installs on a file, and returns what it prints.
    public static byte[] compress(String command, Path file) throws IOException {
        List<String> words = new ArrayList<>(List.of(command.split(" ")));
        Path root = directory().resolve("compressors");
        Path program = Stream.of("usr/bin", "bin")
                .map(bin -> root.resolve(bin).resolve(words.getFirst()))
                .filter(Files::isExecutable)
                .findFirst()
                .or(() -> onPath(words.getFirst()))
                .orElseThrow(() -> missing("compressors"));
        words.set(0, program.toString());
        var builder = new ProcessBuilder(words);
        builder.environment().put("LD_LIBRARY_PATH", libraries(root));
        Process process = builder.redirectInput(file.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        byte[] printed = process.getInputStream().readAllBytes();
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command + " failed");
        }
        return printed;
    }

    /// Where the libraries of Debian packages are that were unpacked in `root`.
    static String libraries(Path root) {
        String triplet = System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu";
        return root.resolve("usr/lib/" + triplet) + File.pathSeparator + root.resolve("lib/" + triplet);
    }

    static Optional<Path> onPath(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(requireNonNullElse(System.getenv("PATH"), ""))
                .map(directory -> Path.of(directory, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public static void deleteTree(Path directory) {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.toList().reversed()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// What to throw when a tool is not installed: it skips the running test, but fails it if `CI=true`.
    static RuntimeException missing(String tool) {
        String problem = tool + " is not installed; run: scripts/tools " + tool;
        if ("true".equals(System.getenv("CI"))) {
            return new IllegalStateException(problem);
        }
        System.err.println("SKIPPED: " + problem);
        return new TestAbortedException(problem);
    }
}
