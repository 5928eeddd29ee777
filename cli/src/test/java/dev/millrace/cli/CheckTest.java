package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Minio;
import dev.millrace.testkit.google.GoogleStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    private static final String TO_FILE = "{type: file, path_prefix: DIR/out/p, file_ext: csv, formatter: {type: csv}}";

    @TempDir
    private Path directory;

    private Cli.Result check(String rows, String parserOptions, String out) throws IOException {
        Files.writeString(directory.resolve("in.csv"), rows);
        Path config = Files.writeString(
                directory.resolve("job.yml"), """
                in:
                  type: file
                  path_prefix: DIR/in.csv
                  parser: {type: csv, %s
                    columns: [{name: id, type: long}, {name: v, type: double}]}
                out: %s
                """.formatted(parserOptions, out).replace("DIR", directory.toString()));
        Cli.Result result = Cli.run("check", config, "-c", directory.resolve("diff.yml"));
        assertThat(Cli.files(directory)).containsExactly("in.csv", "job.yml");
        return new Cli.Result(result.status(), result.out().replace(directory + "/", ""), result.err());
    }

    @Test
    void listsWhatDiffersInThisConfigWithItsDefaults() throws IOException {
        Cli.Result result = check(
                "1,2\n".repeat(50_000) + "far,away\n",
                "newline: LF, null_string: no, trim_if_not_quoted: no,",
                TO_FILE);

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out())
                .contains(
                        "job.yml, line 4: in.parser.stop_on_invalid_record (default)\n  Embulk:   skips a bad row\n",
                        "job.yml, line 4: in.parser.newline\n",
                        "in.parser.null_string\n  Embulk:   reads it as a YAML 1.1 boolean",
                        "job.yml, line 5: in.parser.columns[1].type\n",
                        "out.formatter.newline_in_field (default)",
                        "id:long, v:double",
                        "10000 row(s)")
                .doesNotContain("trim_if_not_quoted", "quote_policy", "timestamp", "allow_extra_columns");
    }

    @Test
    void aBadRowInTheSampleFailsUnlessItIsToBeSkipped() throws IOException {
        Cli.Result strict = check("1,2\nx,3\n", "", TO_FILE);
        assertThat(strict.status()).isEqualTo(1);
        assertThat(strict.err()).contains("in.csv, line 2");

        assertThat(check("1,2\nx,3\n", "stop_on_invalid_record: false,", TO_FILE)
                        .out())
                .contains("1 row(s) read", "1 bad row(s) would be skipped");
    }

    @Test
    void theOutputsDirectoryOrBucketAndKeysAreTried() throws IOException {
        assertThat(check("1,2\n", "", TO_FILE.replace("/out/", "/in.csv/")).err())
                .contains("not a writable directory");

        Minio minio = Minio.shared();
        String bucket = minio.newBucket();
        String out = TO_FILE.replace(
                "type: file, path_prefix: DIR/",
                "type: s3, bucket: %s, endpoint: '%s', region: %s, access_key_id: %s, secret_access_key: %s, "
                                .formatted(bucket, minio.endpoint(), Minio.REGION, Minio.ACCESS_KEY, Minio.SECRET_KEY)
                        + "path_prefix: ");
        assertThat(check("1,2\n", "", out).status()).isZero();
        assertThat(minio.keys(bucket)).isEmpty();
        assertThat(check("1,2\n", "", out.replace(bucket, "absent")).err()).contains("no such bucket");
        assertThat(check("1,2\n", "", out.replace(Minio.SECRET_KEY + ", path", "hunter22, path"))
                        .err())
                .contains("the secret key does not belong")
                .doesNotContain("hunter22");
    }

    @Test
    void theSampleIsHeldAgainstTheTablesColumns(@TempDir Path data) throws IOException {
        List<String> endpoints = List.of("STORAGE_EMULATOR_HOST", "BIGQUERY_EMULATOR_HOST");
        try (var google = GoogleStandIn.start(data)) {
            endpoints.forEach(name -> System.setProperty(name, google.endpoint().toString()));
            google.bigQuery().createDataset("data");
            google.bigQuery().createTable("data", "t", """
                    {"schema": {"fields": [{"name": "id", "type": "INTEGER"}, {"name": "v", "type": "INTEGER"}]}}""");
            String out = "{type: bigquery, dataset: data, table: t, auth_method: json_key, json_keyfile: "
                    + google.keyFile() + "}";

            assertThat(check("1,2\n", "", out).status()).isZero();
            assertThat(check("1,2.5\n", "", out).err()).contains("'v'", "2.5");
            assertThat(google.bigQuery().jobs()).isEmpty();
        } finally {
            endpoints.forEach(System::clearProperty);
        }
    }

    @Test
    void takesTheOptionThatItsErrorAdvises() throws IOException {
        Path config = Files.writeString(
                directory.resolve("cast.yml"), """
                in: {type: file, path_prefix: %s, parser: {type: csv, columns: [{name: n, type: string}]}}
                filters: [{type: typecast, columns: [{name: n, type: long}]}]
                out: {type: 'null'}
                """.formatted(Files.writeString(directory.resolve("cast.csv"), "x\n")));

        assertThat(Cli.run("check", config).err()).contains("--max-errors");
        assertThat(Cli.run("check", config, "--max-errors", 1).out()).contains("1 bad row(s) would be skipped");
        assertThat(Cli.run("preview", config, "--max-errors", 1).err()).contains("1 bad row(s) at the start");
    }
}
