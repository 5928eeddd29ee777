package dev.millrace.cli.chaos;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Starts millrace as a process.
///
/// @param command what comes before the arguments
/// @param directory takes the processes' messages and temporary files
record Launcher(List<String> command, Map<String, String> environment, Path directory) {
    static final Duration TIME_LIMIT = Duration.ofMinutes(2);

    record Started(Process process, Path log) {
        /// Returns the exit status.
        int await() throws IOException, InterruptedException {
            if (!process.waitFor(TIME_LIMIT)) {
                process.destroyForcibly().waitFor();
                throw new AssertionError("it hung: " + messages());
            }
            if (messages().contains("\tat ")) {
                throw new AssertionError("it printed a stack trace: " + messages());
            }
            return process.exitValue();
        }

        String messages() throws IOException {
            return Files.readString(log).strip();
        }
    }

    static List<String> copy(String source, Destination destination) {
        List<String> arguments = new ArrayList<>(List.of("copy", source, "--header", "--schema", Rows.SCHEMA));
        arguments.addAll(destination.arguments());
        arguments.addAll(destination.copyOptions());
        return arguments;
    }

    Started start(List<String> arguments) throws IOException {
        Path log = Files.createTempFile(directory, "millrace", ".log");
        var builder = new ProcessBuilder(new ArrayList<>(command));
        builder.command().addAll(arguments);
        builder.command().addAll(List.of("-l", "warn"));
        builder.environment().keySet().removeIf(name -> name.matches("(AWS|CLICKHOUSE)_.*"));
        builder.environment().putAll(environment);
        builder.environment()
                .merge("MILLRACE_OPTS", "-Djava.io.tmpdir=" + directory, (given, more) -> given + " " + more);
        return new Started(
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start(), log);
    }

    void succeed(List<String> arguments) throws IOException, InterruptedException {
        Started started = start(arguments);
        if (started.await() != 0) {
            throw new AssertionError(arguments.getFirst() + " failed: " + started.messages());
        }
    }
}
