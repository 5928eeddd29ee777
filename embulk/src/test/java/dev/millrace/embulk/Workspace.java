package dev.millrace.embulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.millrace.core.engine.Engine;
import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Job;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;

/// A directory in which configs run. `$DIR` in a config stands for it, and messages come back without it.
final class Workspace implements Log {
    private final Path directory;
    private final List<String> logged = new CopyOnWriteArrayList<>();
    private final Map<String, String> properties = new HashMap<>();

    Workspace(Path directory) {
        this.directory = directory;
    }

    Path path(String name) {
        return directory.resolve(name);
    }

    Path write(String name, String text) {
        return write(name, text.getBytes(UTF_8));
    }

    Path write(String name, byte[] content) {
        try {
            Files.createDirectories(path(name).getParent());
            return Files.write(path(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    byte[] bytes(String name) {
        try {
            return Files.readAllBytes(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String text(String name) {
        return new String(bytes(name), UTF_8);
    }

    /// The content of each file in `out`, by name.
    Map<String, String> outputs() {
        Map<String, String> files = new TreeMap<>();
        for (String name : requireNonNullElse(path("out").toFile().list(), new String[0])) {
            files.put(name, text("out/" + name));
        }
        return files;
    }

    void setProperty(String key, String value) {
        properties.put(key, value);
    }

    Path config(String yaml) {
        return write("job.yml", yaml.replace("$DIR", directory.toString()));
    }

    EmbulkConfig load(String yaml) {
        return EmbulkConfig.load(config(yaml), properties);
    }

    /// Runs a serialised copy of the job, on three workers and small slices.
    Receipt run(String yaml) {
        return run(load(yaml), (_, _) -> {});
    }

    /// Runs as with `-c diff.yml`, and returns the inputs' names.
    List<String> runWithDiff(String yaml) {
        var invocation = new Invocation(config(yaml), path("diff.yml"), null, properties, Map.of());
        try (var next = NextRun.claim(invocation)) {
            EmbulkConfig config = EmbulkConfig.load(invocation);
            return run(config, (receipt, context) -> next.record(config, receipt, context)).inputs().stream()
                    .map(input -> relative(input.name()))
                    .toList();
        }
    }

    private Receipt run(EmbulkConfig config, BiConsumer<Receipt, JobContext> committed) {
        Resources resources =
                config.resources(Resources.defaults().withThreads(3).withSliceBytes(4096));
        try (var context = new JobContext(resources, this)) {
            Receipt receipt = Engine.run(copyOf(config.job()), context);
            committed.accept(receipt, context);
            return receipt;
        }
    }

    /// The message with which loading fails.
    String configError(String yaml) {
        return relative(assertThrows(UsageException.class, () -> load(yaml)).getMessage());
    }

    /// The message with which the job fails, having published nothing.
    String jobError(String yaml) {
        JobException failure = assertThrows(JobException.class, () -> run(yaml));
        assertThat(outputs()).isEmpty();
        return relative(failure.getMessage());
    }

    List<String> logged(Level level) {
        String prefix = level + " ";
        return logged.stream()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }

    List<String> warnings() {
        return logged(Level.WARN);
    }

    @Override
    public boolean isEnabled(Level level) {
        return level != Level.TRACE;
    }

    @Override
    public void log(Level level, String message) {
        logged.add(level + " " + relative(message));
    }

    String relative(String message) {
        return message.replace(directory + "/", "");
    }

    private static Job copyOf(Job job) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(job);
            out.flush();
            return (Job) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError("a job must be plain data", e);
        }
    }
}
