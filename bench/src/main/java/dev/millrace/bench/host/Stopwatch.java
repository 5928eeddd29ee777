package dev.millrace.bench.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/// Runs commands as whole processes and measures them. GNU time starts each one, because a direct child of this JVM
/// would inherit its peak resident size.
public final class Stopwatch {
    /// A process that exited with status 0.
    public record Finished(String output, Instant started, Usage usage) {}

    private static final int ERROR_LINES = 10;

    private final Path scratch;
    private final Duration limit;
    private final Map<String, String> common;

    /// @param common variables that every process gets
    public Stopwatch(Path scratch, Duration limit, Map<String, String> common) {
        this.scratch = scratch;
        this.limit = limit;
        this.common = common;
    }

    /// @param variables replace all inherited AWS, Google and proxy settings
    /// @param piped files to send to standard input, one after another
    public Finished run(List<String> command, Map<String, String> variables, List<Path> piped)
            throws IOException, InterruptedException, RunFailure {
        return run(command, variables, piped, _ -> {});
    }

    /// Also has `trace` follow the command.
    public Finished trace(List<String> command, Map<String, String> variables, CpuTrace trace)
            throws IOException, InterruptedException, RunFailure {
        return run(command, variables, List.of(), trace::followChildOf);
    }

    private Finished run(
            List<String> command, Map<String, String> variables, List<Path> piped, Consumer<ProcessHandle> onStart)
            throws IOException, InterruptedException, RunFailure {
        Path output = scratch.resolve("stdout");
        Path errors = scratch.resolve("stderr");
        Path usage = scratch.resolve("usage");
        var timed = new ProcessBuilder(gnuTime(), "--format=%U %S %M", "--output=" + usage);
        timed.command().addAll(command);
        timed.directory(scratch.toFile()).redirectOutput(output.toFile()).redirectError(errors.toFile());
        timed.environment().keySet().removeIf(name -> name.matches("(?i)AWS_.*|GOOGLE_.*|.*_proxy"));
        timed.environment().putAll(common);
        timed.environment().putAll(variables);

        Instant started = Instant.now();
        long start = System.nanoTime();
        Process process = start(timed, piped);
        try {
            onStart.accept(process.toHandle());
            if (!process.waitFor(limit)) {
                throw new RunFailure("still running after " + limit.toSeconds() + " s");
            }
        } finally {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly().waitFor();
            }
        }
        double wallSeconds = (System.nanoTime() - start) / 1e9;
        if (process.exitValue() != 0) {
            throw new RunFailure("exit status " + process.exitValue() + "\n" + lastLines(errors));
        }
        String[] figures = Files.readString(usage).strip().split(" ", 3);
        double cpuSeconds = Double.parseDouble(figures[0]) + Double.parseDouble(figures[1]);
        return new Finished(
                Files.readString(output),
                started,
                new Usage(wallSeconds, cpuSeconds, Long.parseLong(figures[2]) << 10));
    }

    private static Process start(ProcessBuilder timed, List<Path> piped) throws IOException {
        if (piped.isEmpty()) {
            return timed.redirectInput(new File("/dev/null")).start();
        }
        var cat = new ProcessBuilder("cat").redirectError(Redirect.INHERIT);
        piped.forEach(file -> cat.command().add(file.toString()));
        return ProcessBuilder.startPipeline(List.of(cat, timed)).getLast();
    }

    private static String gnuTime() throws IOException {
        String program = System.getProperty("os.name").equals("Linux") ? "/usr/bin/time" : "gtime";
        if (program.startsWith("/") && !Files.isExecutable(Path.of(program))) {
            throw new IOException("the benchmark needs GNU time; install the package `time`");
        }
        return program;
    }

    /// Leaves out stack frames, which would crowd out the message.
    private static String lastLines(Path file) throws IOException {
        List<String> lines = new String(Files.readAllBytes(file), UTF_8)
                .lines()
                .filter(line -> !line.startsWith("\tat "))
                .toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - ERROR_LINES), lines.size()));
    }
}
