package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The remote destinations have their races among their own tests.
class RaceTest {
    private static final int ROWS = 2_000_000;

    @TempDir
    Path directory;

    /// Runs two jobs with these arguments. The one that starts first ends last, and its result is returned.
    private Cli.Result overtake(Object... arguments) throws IOException, InterruptedException {
        Object[] shared = Stream.concat(
                        Stream.of(arguments),
                        Stream.of("--schema=a UInt32, p UInt8", "--no-header", "--from=csv", path()))
                .toArray();
        Process slow = Cli.start(Map.of(), copy("-", shared));
        // More than any look at the start of the input takes, so the job is past its checks when this returns.
        slow.getOutputStream().write("1234567,1\n".repeat(2_000_000).getBytes(UTF_8));
        Cli.succeeds(copy(Files.writeString(directory.resolve("in.csv"), "2,1\n"), shared));
        return Cli.finish(slow, new byte[0]);
    }

    private static Object[] copy(Object source, Object[] rest) {
        return Stream.concat(Stream.of("copy", source), Stream.of(rest)).toArray();
    }

    private String path() {
        return "--path=" + directory.resolve("tables");
    }

    @ParameterizedTest
    @ValueSource(strings = {"@/out.csv", "table:t"})
    void ofTwoJobsThatCreateADestinationTheSlowerFails(String name) throws IOException, InterruptedException {
        String destination = name.replace("@", directory.toString());
        Cli.Result lost = overtake(destination);

        assertThat(lost.status()).as(lost.err()).isNotZero();
        assertThat(lost.err()).contains("exists");
        assertThat(Cli.csv(directory, destination, path())).containsExactly("a,p", "2,1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "replace"})
    void twoJobsDoNotBothFillAHiveDirectory(String mode) throws IOException, InterruptedException {
        Path root = directory.resolve("out");
        Cli.Result lost = overtake(root, "--to=csv", "--partition-by=p", "--mode", mode);

        assertThat(lost.err()).contains("another job is writing there");
        assertThat(Cli.files(directory)).hasSize(4);
        assertThat(Cli.csv(directory, root)).containsExactly("a,p", "2,1");
    }

    @Test
    void ofTwoAppendsToAFileTheSlowerFails() throws IOException, InterruptedException {
        Path file = Files.writeString(directory.resolve("out.csv"), "a,p\n1,1\n");

        assertThat(overtake(file, "--mode=append").err()).contains("changed by someone else");
        assertThat(file).hasContent("a,p\n1,1\n2,1");
        assertThat(Cli.files(directory)).containsExactly("in.csv", "out.csv");
    }

    @Test
    void appendsThatCommitAtOnceKeepTheRowsOfEachThatSucceeds() throws IOException, InterruptedException {
        Path file = Files.writeString(directory.resolve("out.csv"), "a\n0\n");
        List<Process> jobs = new ArrayList<>();
        for (int job = 0; job < 3; job++) {
            jobs.add(Cli.start(
                    Map.of(), "copy", "-", file, "--from=csv", "--no-header", "--schema=a UInt8", "--mode=append"));
            jobs.getLast().getOutputStream().write("1\n".repeat(ROWS).getBytes(UTF_8));
        }
        for (Process job : jobs) {
            job.getOutputStream().close();
        }
        int added = 0;
        for (Process job : jobs) {
            added += job.waitFor() == 0 ? ROWS : 0;
        }

        assertThat(added).isPositive();
        assertThat(Files.size(file)).isEqualTo(2L * (2 + added));
        assertThat(Cli.files(directory)).containsExactly("out.csv");
    }
}
