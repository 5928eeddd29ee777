package dev.millrace.bench.google;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.bench.input.Dataset;
import dev.millrace.bench.testbed.Testbed;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The Google stand-in in a process of its own, so that its CPU time can be told from any other.
public final class StandInProcess implements AutoCloseable {
    public static final String BUCKET = "staging";
    public static final String DATASET = "test";

    /// Plain NDJSON is nearly twice the gzip input, and may be there as objects, a load's rows and two tables.
    private static final int ROOM_PER_INPUT_BYTE = 8;

    private static final Pattern EXPORT = Pattern.compile("export (\\w+)='(.*)'");

    private final Process process;
    private final Path directory;
    private final Map<String, String> environment;

    private StandInProcess(Process process, Path directory, Map<String, String> environment) {
        this.process = process;
        this.directory = directory;
        this.environment = environment;
    }

    /// Returns once it listens on a free loopback port, with room to load `input`.
    public static StandInProcess start(Path script, Dataset input) throws IOException {
        Path directory = Testbed.temporaryDirectory(ROOM_PER_INPUT_BYTE * input.bytes());
        Process process = new ProcessBuilder(script.toString(), "--port", "0", "--dir", directory.toString())
                .redirectError(Redirect.INHERIT)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        return new StandInProcess(process, directory, readExports(process.inputReader(UTF_8)));
    }

    /// A comment follows the last of them.
    private static Map<String, String> readExports(BufferedReader printed) throws IOException {
        Map<String, String> variables = new HashMap<>();
        for (String line = printed.readLine(); line != null; line = printed.readLine()) {
            Matcher export = EXPORT.matcher(line);
            if (export.matches()) {
                variables.put(export.group(1), export.group(2).replace("'\\''", "'"));
            } else if (line.startsWith("#")) {
                return Map.copyOf(variables);
            }
        }
        throw new IOException("the Google stand-in did not start");
    }

    /// The variables that lead a tool to this server with its key.
    public Map<String, String> environment() {
        return environment;
    }

    public StandInClient client() throws IOException {
        return new StandInClient(
                URI.create(requireNonNull(environment.get("STORAGE_EMULATOR_HOST"))),
                new ServiceAccount(Path.of(requireNonNull(environment.get("GOOGLE_APPLICATION_CREDENTIALS")))));
    }

    /// The NDJSON file that holds a table's rows.
    public Path rowsOf(String table) {
        return directory.resolve("tables", DATASET, table + ".ndjson");
    }

    /// The type of the file system that holds its data, such as `tmpfs`.
    public String fileSystem() throws IOException {
        return Files.getFileStore(directory).type();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
