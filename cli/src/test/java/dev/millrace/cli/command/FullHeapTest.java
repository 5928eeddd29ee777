package dev.millrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.report.Terminal;
import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.JobException;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileLayout;
import dev.millrace.core.file.FileSink;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.file.NamedDecoding;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Transform;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.Glob;
import dev.millrace.core.type.Schema;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FullHeapTest {
    /// Waits for a helper that fills the heap to its last bytes, and so cannot pass its failure on.
    private static final class Hoarder implements Transform, Transform.Run {
        private record Link(Link next) {}

        private Link hoard;

        @Override
        public Schema schema(Schema input) {
            return input;
        }

        @Override
        public Run start(Schema input, JobContext context) {
            return this;
        }

        @Override
        public UnaryOperator<Batch> newOperator() {
            return _ -> {
                var result = new CompletableFuture<Batch>();
                Thread worker = Thread.currentThread();
                Thread.ofPlatform().daemon().start(() -> {
                    while (worker.getState() != Thread.State.WAITING) {
                        Thread.onSpinWait();
                    }
                    result.completeExceptionally(fill());
                });
                return Futures.await(result);
            };
        }

        /// The first few errors have stack traces, which become garbage.
        private OutOfMemoryError fill() {
            for (int errors = 0; ; ) {
                try {
                    hoard = new Link(hoard);
                } catch (OutOfMemoryError e) {
                    if (++errors == 8) {
                        return e;
                    }
                }
            }
        }

        @Override
        public void close() {
            hoard = null;
        }
    }

    public static void main(String[] arguments) {
        FileType csv = FileType.parse("csv");
        var options = new ReadOptions(Schema.parse("a UInt8"), false, false, null, null, null, null, 0);
        var job = new Job(
                new FileSource(
                        LocalFiles.DEFAULT,
                        new Glob(arguments[0]),
                        new NamedDecoding(csv, csv, csv, options, List.of())),
                List.of(new Hoarder()),
                new FileSink(
                        LocalFiles.DEFAULT,
                        new FileLayout.Single(arguments[1]),
                        new Encoding(csv.output(""), List.of()),
                        WriteMode.CREATE));
        var terminal = new Terminal(new PrintWriter(System.err, true, UTF_8), false);
        var command = new JobOptions(new Arguments("copy", ""));
        System.exit(SignalGuard.run(() -> {
            try {
                command.run(job, Resources.defaults().withThreads(1), terminal, (_, _) -> {});
                return 0;
            } catch (JobException e) {
                terminal.error(e.getMessage());
                return 1;
            }
        }));
    }

    @Test
    void aThreadThatDiesOnAFullHeapFailsTheJob(@TempDir Path directory) throws Exception {
        Path input = Files.writeString(directory.resolve("in.csv"), "1\n");
        Path log = directory.resolve("log");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-Xmx40m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FullHeapTest.class.getName(),
                        input.toString(),
                        directory.resolve("out.csv").toString())
                .redirectError(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(Duration.ofMinutes(2))).as("it ends").isTrue();
        } finally {
            process.destroyForcibly();
        }

        assertThat(Files.readString(log))
                .endsWith("millrace: " + HeapGuard.OUT_OF_MEMORY + "\n")
                .doesNotContain("Error");
        assertThat(process.exitValue()).isOne();
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("in.csv", "log");
    }
}
