package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.command.Millrace;
import dev.millrace.cli.report.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/// Runs the command line as a user would: in this JVM where that will do, else as a process.
final class Cli {
    record Result(int status, String out, String err) {}

    private Cli() {}

    static Result run(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Millrace.execute(
                new PrintWriter(out, true),
                new Terminal(new PrintWriter(err, true), false),
                words(arguments).toArray(String[]::new));
        return new Result(status, out.toString(), err.toString());
    }

    static void succeeds(Object... arguments) {
        Result result = run(arguments);
        assertThat(result.status).as(result.err).isZero();
    }

    /// The lines of a copy as CSV, which is made in `directory`.
    static List<String> csv(Path directory, Object source, Object... options) throws IOException {
        Path out = directory.resolve("copied.csv");
        succeeds(Stream.concat(Stream.of("copy", source, out, "--mode", "replace"), Stream.of(options))
                .toArray());
        return Files.readAllLines(out);
    }

    /// What starts the command line as a process.
    static List<String> command(Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(words(arguments));
        return command;
    }

    static Process start(Map<String, String> environment, Object... arguments) throws IOException {
        var builder = new ProcessBuilder(command(arguments));
        builder.environment().putAll(environment);
        return builder.start();
    }

    static Result finish(Process process, byte[] input) throws IOException, InterruptedException {
        Thread.ofVirtual().start(() -> {
            try (OutputStream in = process.getOutputStream()) {
                in.write(input);
            } catch (IOException _) {
                // The job has failed before the end of its input, which its status will show.
            }
        });
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), out, err);
    }

    /// Every file under the directory, hidden ones too.
    static List<String> files(Path directory) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.skip(1)
                    .map(path -> directory.relativize(path).toString())
                    .sorted()
                    .toList();
        }
    }

    static byte[] gzip(String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    static String gunzip(Path file) throws IOException {
        try (var in = new GZIPInputStream(Files.newInputStream(file))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static List<String> words(Object... arguments) {
        return Arrays.stream(arguments).map(String::valueOf).toList();
    }
}
