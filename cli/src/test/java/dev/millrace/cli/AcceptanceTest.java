package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ClickHouse;
import dev.millrace.testkit.Minio;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/// Runs a published Embulk config as written. MILLRACE_ACCEPTANCE names the directory of `generate.yml`, which writes
/// ten million random rows to `dummy.csv.gz` in the bucket `<bucket-name>`.
@EnabledIfEnvironmentVariable(named = "MILLRACE_ACCEPTANCE", matches = ".+")
class AcceptanceTest {
    @TempDir
    Path directory;

    @Test
    void clickHouseReadsBackEveryGeneratedRow() throws Exception {
        Minio minio = Minio.shared();
        String bucket = minio.newBucket();
        String config = Files.readString(Path.of(System.getenv("MILLRACE_ACCEPTANCE"), "generate.yml"));
        Path job = Files.writeString(directory.resolve("generate.yml"), config.replace("<bucket-name>", bucket));

        Cli.Result result = Cli.finish(Cli.start(minio.environment(), "run", job), new byte[0]);

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(minio.keys(bucket)).containsExactly("dummy.csv.gz");
        String rows =
                ClickHouse.query("""
                SELECT count(), countIf(least(col1, col2, col3, col4, col5) >= 0
                    AND greatest(col1, col2, col3, col4, col5) < 10000
                    AND length(concat(col6, col7, col8, col9, col10)) = 5 * 43), uniqExact(cityHash64(col6))
                FROM s3('%s/%s/dummy.csv.gz', '%s', '%s', CSVWithNames,
                    'col1 Int64, col2 Int64, col3 Int64, col4 Int64, col5 Int64,
                    col6 String, col7 String, col8 String, col9 String, col10 String')
                """.formatted(minio.endpoint(), bucket, Minio.ACCESS_KEY, Minio.SECRET_KEY), "CSV");
        assertThat(rows).isEqualTo("10000000,10000000,10000000\n");
    }
}
