package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuessTest {
    @TempDir
    private Path directory;

    private static String printed(Object... arguments) throws IOException, InterruptedException {
        Cli.Result result = Cli.finish(Cli.start(Map.of(), arguments), new byte[0]);
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }

    /// Guesses the file `name`, runs the result, and returns its rows as JSON.
    private String guessAndRun(String name, String parser) throws IOException {
        Path seed = Files.writeString(directory.resolve("seed.yml"), """
                in: {type: file, path_prefix: %s, parser: {%s}}
                out: {type: file, path_prefix: %s, sequence_format: '', file_ext: '',
                  formatter: {type: jsonl, date_format: 'yyyy-MM-dd HH:mm:ss.SSS', timezone: UTC}}
                """.formatted(
                        directory.resolve(name), parser, directory.resolve("rows")));
        Cli.succeeds("guess", seed, "-o", directory.resolve("config.yml"));
        Cli.succeeds("run", directory.resolve("config.yml"));
        return Files.readString(directory.resolve("rows"));
    }

    @Test
    void theExampleIsGuessedPreviewedAndRun() throws IOException, InterruptedException {
        Path home = directory.resolve("my example");
        Path config = home.resolve("config.yml");
        assertThat(Cli.run("example", home).out()).contains("millrace run '" + config + "'");
        assertThat(Cli.run("example", home).err()).contains("already exists");

        Cli.Result guess = Cli.run("guess", home.resolve("seed.yml"), "-o", config);
        assertThat(guess.out())
                .as(guess.err())
                .isEqualTo(Files.readString(config))
                .contains("- {type: gzip}", "- {name: time, type: timestamp, format: '%Y-%m-%d %H:%M:%S'}");
        assertThat(printed("preview", config, "--rows", "2"))
                .contains("id:long", "purchase:timestamp", "two boxes, one pallet")
                .doesNotContain("fragile");
        assertThat(printed("run", config).lines())
                .hasSize(4)
                .contains("3,27456,2026-03-03 02:20:33,2026-03-03,marked \"fragile\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            31/01/2024 9:05 | 01/02/2024 10:00 | "2024-01-31 09:05:00.000"
            1/31/2024 9:05:01 PM | 2/1/2024 10:00:00 AM | "2024-01-31 21:05:01.000"
            2024-01-31T09:05:01.25+09:00 | 2024-01-31T09:05:01.5Z | "2024-01-31 00:05:01.250"
            31 Jan 2024 | 1 Feb 2024 | "2024-01-31 00:00:00.000"
            01/02/2024 | 03/04/2024 | "01/02/2024"
            2024-01-31 | 2024/02/01 | "2024-01-31"
            007 | 8 | "007"
            12345678901234567890 | 1 | "12345678901234567890"
            1,5 | 2,25 | "1,5"
            1.5 | 2 | 1.5
            true | false | true
            "C:\\" | "a;b" | "C:\\\\"
            """)
    void aGuessedConfigKeepsEveryValue(String first, String second, String json) throws IOException {
        Files.writeString(directory.resolve("in.csv"), "id;no\n1;" + first + "\n2;" + second + "\n");

        assertThat(guessAndRun("in.csv", ""))
                .startsWith("{\"id\":1,\"no\":" + json + "}\n")
                .hasLineCount(2);
    }

    @Test
    void whatTheSeedStatesIsKeptAndUsed() throws IOException {
        Files.writeString(directory.resolve("in"), "1\t表\n2\t-\n", Charset.forName("Shift_JIS"));

        assertThat(guessAndRun("in", "charset: Shift_JIS, null_string: '-', skip_header_lines: 0"))
                .isEqualTo("{\"c0\":1,\"c1\":\"表\"}\n{\"c0\":2,\"c1\":null}\n");
    }

    @Test
    void theNullOfADumpIsFound() throws IOException {
        Files.writeString(directory.resolve("in.tsv"), "id\tn\n1\t\\N\n2\t3\n");

        assertThat(guessAndRun("in.tsv", "")).isEqualTo("{\"id\":1,\"n\":null}\n{\"id\":2,\"n\":3}\n");
    }

    @Test
    void jsonIsFoundInsideGzipWithoutAName() throws IOException {
        Files.write(directory.resolve("in"), Cli.gzip("{\"a\": 1}\n{\"a\": 2, \"b\": {\"c\": []}}\n"));

        assertThat(guessAndRun("in", "")).isEqualTo("{\"a\":1,\"b\":null}\n{\"a\":2,\"b\":{\"c\":[]}}\n");
    }

    @Test
    void credentialsReachOnlyAFileThatItsOwnerCanRead() throws IOException {
        Path config = directory.resolve("config.yml");
        Path seed = Files.writeString(directory.resolve("seed.yml"), """
                shared: &key hunter2
                in: {type: file, path_prefix: %s}
                out: {type: clickhouse, host: h, table: t, password: *key}
                """.formatted(
                        Files.writeString(directory.resolve("in.csv"), "a,b\n1,2\n")));

        Cli.Result result = Cli.run("guess", seed, "-o", config);
        assertThat(result.out() + result.err()).contains("[HIDDEN]").doesNotContain("hunter2");
        assertThat(config).content().contains("hunter2");
        assertThat(Files.getPosixFilePermissions(config)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void showsNeitherWhatATemplateFilledInNorTheCredentialsOfOtherPlugins() throws IOException {
        Path seed = Files.writeString(directory.resolve("seed.yml.liquid"), """
                {%% assign secret = 'hunter2' %%}
                in: {type: file, path_prefix: %s}
                out:
                  type: jdbc
                  user: ann
                  session: "id {{ secret }}"
                  {{ secret }}: 1
                  api_key: hunter2
                  url: postgresql://ann:hunter2@db/x
                  spare: jdbc:mysql://db/x?password=hunter2
                """.formatted(
                        Files.writeString(directory.resolve("in.csv"), "a,b\n1,2\n")));

        assertThat(Cli.run("guess", seed).out()).contains("user: ann").doesNotContain("hunter2");
    }

    @Test
    void aPlainSourceIsGuessedAsOptionsOfCopyAndPreviewed() throws IOException, InterruptedException {
        Path file = Files.writeString(directory.resolve("in.csv"), "id;unit price\n1;2,5\n2;3,25\n");

        assertThat(Cli.run("guess", file).out())
                .contains("--delimiter ';'", "--header", "--decimal-mark ,", "`unit price` Nullable(Float64)");
        assertThat(printed("preview", file, "-G")).contains("unit price:Float64", "3.25");
    }

    @Test
    void runKeepsItsProgressInAConfigAndItsLogInAFile() throws IOException {
        Files.writeString(directory.resolve("in1.csv"), "a,b\n1,2\n");
        guessAndRun("in", "");
        Path config = directory.resolve("config.yml");
        Path log = directory.resolve("log");
        Cli.succeeds("run", config, "-o", config, "-b", "bundle");
        Files.writeString(directory.resolve("in0.csv"), "a,b\n3,4\n");

        assertThat(Cli.run("run", config, "-o", config, "--log-path", log).err())
                .isEmpty();
        assertThat(directory.resolve("rows")).hasContent("{\"a\":3,\"b\":4}");
        assertThat(log).content().contains("Done: 1 row");
    }
}
