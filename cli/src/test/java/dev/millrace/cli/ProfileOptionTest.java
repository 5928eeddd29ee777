package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.profile.page.ProfilePage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileOptionTest {
    @TempDir
    Path directory;

    private Path input;

    @BeforeEach
    void writeInput() throws IOException {
        input = Files.writeString(directory.resolve("in.csv"), "a\n1\n2\n");
    }

    @Test
    void writesAPageSilentlyAndLeavesNothingElse() throws IOException, InterruptedException {
        Path page = Files.writeString(directory.resolve("page.html"), ProfilePage.START + "earlier page");
        Path temporary = Files.createDirectory(directory.resolve("tmp"));
        var environment = Map.of("JDK_JAVA_OPTIONS", "-Djava.io.tmpdir=" + temporary + " -Dkey=hush", "KEY", "hush");
        Cli.Result result = Cli.finish(
                Cli.start(environment, "copy", input, "null:", "--schema", "a UInt8", "--profile", page, "-l", "warn"),
                new byte[0]);

        assertThat(result.status()).isZero();
        assertThat(result.out()).isEmpty();
        assertThat(result.err().lines()).allMatch(line -> line.contains("Picked up JDK_JAVA_OPTIONS"));
        assertThat(page)
                .content()
                .contains("\"rows\":[2,2]", "[\"convert\",false,[")
                .doesNotContain("hush", "earlier page");
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void refusesToReplaceAnotherFileBeforeTheJob() throws IOException {
        Cli.Result result =
                Cli.run("copy", input, directory.resolve("out.csv"), "--schema", "a UInt8", "--profile", input);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("it holds something other than a profile page");
        assertThat(Cli.files(directory)).containsExactly("in.csv");
        assertThat(input).hasContent("a\n1\n2\n");
    }

    @Test
    void aJobThatIsNotSampledLoadsNoRecorder() throws IOException, InterruptedException {
        Cli.Result result = Cli.finish(
                Cli.start(Map.of("JDK_JAVA_OPTIONS", "-verbose:class"), "copy", input, "null:", "--schema", "a UInt8"),
                new byte[0]);

        assertThat(result.out()).contains("dev.millrace.core.engine.Receipt").doesNotContain("jdk.jfr.");
    }
}
