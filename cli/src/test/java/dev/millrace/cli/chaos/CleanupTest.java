package dev.millrace.cli.chaos;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Two resumable jobs stop at their last row, and so leave all that they have staged.
class CleanupTest {
    private static final List<String> MILLRACE = List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            "dev.millrace.cli.Main");

    @TempDir
    Path directory;

    private static List<String> with(List<String> words, String... more) {
        return Stream.concat(words.stream(), Stream.of(more)).toList();
    }

    @ParameterizedTest
    @EnumSource(names = {"S3", "GCS", "BIGQUERY", "CLICKHOUSE"})
    void removesOneJobByItsStateAndAnyByItsAge(Destination.Kind kind) throws IOException, InterruptedException {
        Path input = Files.write(directory.resolve("in.csv"), Rows.toCsv(Rows.random(50_000)));
        Files.writeString(input, "bad,row\n", APPEND);
        try (var servers = new Servers(directory)) {
            var launcher = new Launcher(MILLRACE, servers.environment(), directory);
            Destination destination = kind.open(servers, launcher, directory);
            destination.fill();
            List<String> copy = with(Launcher.copy(input.toString(), destination), "--mode=append");
            List<String> cleanup = Stream.concat(Stream.of("cleanup"), destination.arguments().stream())
                    .toList();

            assertThat(launcher.start(with(copy, "--resume=" + directory.resolve("first")))
                            .await())
                    .isOne();
            List<String> ofTheFirst = destination.leftovers();
            assertThat(ofTheFirst).isNotEmpty();
            String second = "--resume=" + directory.resolve("second");
            assertThat(launcher.start(with(copy, second)).await()).isOne();
            launcher.succeed(cleanup);
            assertThat(destination.leftovers()).hasSizeGreaterThan(ofTheFirst.size());

            launcher.succeed(with(cleanup, second));
            assertThat(destination.leftovers()).containsExactlyInAnyOrderElementsOf(ofTheFirst);
            assertThat(directory.resolve("second")).doesNotExist();

            launcher.succeed(with(cleanup, "--older-than=0s"));
            assertThat(destination.leftovers()).isEmpty();
            assertThat(destination.read()).contains(Rows.OLD);
            destination.drop();
        }
    }
}
