package dev.millrace.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.error.MillraceException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/// Looks up one key in a JVM of its own, for the settings that only a process's environment can give.
final class ChildJob {
    private ChildJob() {}

    /// Takes the bucket on its input, and prints the outcome.
    public static void main(String[] args) throws IOException, ClassNotFoundException {
        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            var bucket = (S3Bucket) new ObjectInputStream(System.in).readObject();
            System.out.print(context.get(bucket).stat("a").isPresent() ? "found" : "absent");
        } catch (MillraceException e) {
            System.out.print(e.getMessage());
        }
    }

    /// Returns all that the child prints. Its environment is only what is given.
    static String run(S3Bucket bucket, Map<String, String> environment, String... jvmOptions) throws IOException {
        var command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.command().addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.command().addAll(List.of(jvmOptions));
        command.command().addAll(List.of("-cp", System.getProperty("java.class.path"), ChildJob.class.getName()));
        command.environment().clear();
        command.environment().putAll(environment);
        Process child = command.redirectErrorStream(true).start();
        try (var out = new ObjectOutputStream(child.getOutputStream())) {
            out.writeObject(bucket);
        }
        return new String(child.getInputStream().readAllBytes(), UTF_8);
    }
}
