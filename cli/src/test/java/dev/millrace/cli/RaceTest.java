package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The remote destinations have their races among their own tests.
class RaceTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"@/out.csv", "table:t"})
    void ofTwoJobsThatCreateADestinationTheSlowerFails(String name) throws IOException, InterruptedException {
        String destination = name.replace("@", directory.toString());
        String path = "--path=" + directory.resolve("tables");
        String schema = "--schema=a UInt32";
        Process slow = Cli.start(Map.of(), "copy", "-", destination, "--from=csv", "--no-header", schema, path);
        // More than any look at the start of the input takes, so the job is past its checks when this returns.
        slow.getOutputStream().write("1234567\n".repeat(2_500_000).getBytes(UTF_8));

        Cli.succeeds("copy", Files.writeString(directory.resolve("in.csv"), "a\n2\n"), destination, schema, path);

        Cli.Result lost = Cli.finish(slow, new byte[0]);
        assertThat(lost.status()).as(lost.err()).isNotZero();
        assertThat(lost.err()).contains("exists");
        Cli.succeeds("copy", destination, directory.resolve("back.csv"), "--to=csv", path);
        assertThat(directory.resolve("back.csv")).hasContent("a\n2");
    }
}
