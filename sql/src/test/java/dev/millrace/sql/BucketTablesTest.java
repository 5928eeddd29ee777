package dev.millrace.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ClickHouse;
import dev.millrace.testkit.Minio;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

class BucketTablesTest extends SessionTest {
    private static final String KEYS = "'" + Minio.ACCESS_KEY + "', '" + Minio.SECRET_KEY + "'";

    private final Minio minio = Minio.shared();
    private final String bucket = minio.newBucket();

    @Override
    String expand(String text) {
        return super.expand(text)
                .replace("$URL", minio.endpoint() + "/" + bucket)
                .replace("$KEYS", KEYS);
    }

    private static String published(String name) throws IOException {
        return Files.readString(Path.of(System.getenv("MILLRACE_ACCEPTANCE"), name));
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "MILLRACE_ACCEPTANCE", matches = ".+")
    void thePublishedTablesGiveClickHousesAnswers() throws IOException {
        String tables =
                published("tables.sql").replace("http://xxx/insert01", "$URL").replace("'xxx', 'xxx'", "$KEYS");
        String columns = tables.substring(tables.indexOf('(') + 1, tables.indexOf("\n)"));
        sql(tables + "INSERT INTO lineorder SELECT * FROM generateRandom('" + columns
                + "', 1) LIMIT 200000; INSERT INTO s3_1 SELECT * FROM lineorder");
        assertThat(error("SELECT count() FROM s3_5")).contains("s3_engine_2.csv", "s3_engine_{1..5}.csv");
        for (int part = 2; part <= 5; part++) {
            sql("INSERT INTO FUNCTION s3('$URL/s3_engine_%d.csv', $KEYS) SELECT * FROM s3_1 WHERE LO_TAX = %<d"
                    .formatted(part));
        }

        String query = """
                SELECT toYear(LO_ORDERDATE) AS y, count(), sum(LO_EXTENDEDPRICE * LO_DISCOUNT),
                    max(LO_SHIPMODE), min(LO_COMMITDATE)
                FROM %s WHERE LO_QUANTITY < 200 GROUP BY y ORDER BY y""";
        String theirs = ClickHouse.query(
                expand(query.formatted("s3('$URL/s3_engine_{1..5}.csv', $KEYS, CSV, '" + columns + "')")), "TSV");
        assertThat(sql(query.formatted("s3_5"))).isEqualTo(theirs).hasLineCount(180);
        assertThat(sql(query.formatted("s3_1"))).isEqualTo(sql(query.formatted("lineorder")));
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "MILLRACE_ACCEPTANCE", matches = ".+")
    void thePublishedProfileQueryShowsTheHotStacks() throws IOException {
        String profile = published("profile.sql");
        sql(
                "SELECT * FROM generateRandom('a String', 1, 1000) LIMIT 400000 FORMAT Null",
                profile.replaceAll("(?s).*query_id = '([^']+)'.*", "$1"));
        List<String> stacks = sql(profile).lines().toList();
        assertThat(stacks)
                .hasSizeBetween(1, 10)
                .anyMatch(stack -> stack.matches("\\d+\t.*RandomRows.*\\\\n    \\S*RandomRows.java:\\d+.*"));
    }

    @Test
    void anInsertLeavesAnObjectAloneUnlessToldOtherwise() {
        sql("CREATE TABLE w (n Int8) ENGINE = S3('$URL/w.csv.gz', $KEYS); INSERT INTO w VALUES (1)");
        assertThat(error("INSERT INTO w VALUES (2)"))
                .contains("w.csv.gz already exists; set s3_truncate_on_insert = 1");
        sql("SET s3_create_new_file_on_insert = 1; INSERT INTO w VALUES (2); INSERT INTO w VALUES (3)");
        assertThat(minio.keys(bucket)).containsExactly("w.1.csv.gz", "w.2.csv.gz", "w.csv.gz");
        assertThat(sql("SELECT * FROM w")).isEqualTo("1\n2\n3\n");
        assertThat(sql("INSERT INTO w SETTINGS s3_truncate_on_insert = 1 VALUES (4); SELECT * FROM w"))
                .isEqualTo("4\n");
        sql("TRUNCATE TABLE w");
        assertThat(minio.keys(bucket)).isEmpty();
    }

    @Test
    void aLimitStopsTheDownload() {
        minio.put(bucket, "a.csv", "1234567\n".repeat(16 << 20).getBytes(UTF_8));
        assertThat(sql("SELECT * FROM s3('$URL/a.csv', $KEYS, CSV, 'n Int32') LIMIT 1 SETTINGS "
                        + "max_memory_usage = '32Mi'"))
                .isEqualTo("1234567\n");
        assertThat(receipt.bytesRead()).isLessThan(32 << 20);
    }

    @Test
    void anObjectThatIsReplacedInMidReadIsAnError() throws Exception {
        byte[] rows = "1234567\n".repeat(4 << 20).getBytes(UTF_8);
        minio.put(bucket, "a.csv", rows);
        Path pipe = directory.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        // The query stalls on the pipe until the object has been replaced.
        var reader = CompletableFuture.runAsync(() -> {
            try (InputStream result = Files.newInputStream(pipe)) {
                result.readNBytes(1);
                minio.put(bucket, "a.csv", Arrays.copyOf(rows, rows.length - 8));
                result.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        assertThat(error("SELECT n + 1 FROM s3('$URL/a.csv', $KEYS, CSV, 'n Int32') INTO OUTFILE '$DIR/pipe' "
                        + "SETTINGS max_memory_usage = '32Mi', max_download_threads = 1, "
                        + "max_download_buffer_size = '1Mi'"))
                .contains("a.csv: it changed while it was being read");
        reader.join();
    }

    @Test
    void onlyTheDefinitionHoldsTheSecretAndOnlyForItsOwner() throws IOException {
        sql(
                "CREATE TABLE w (n Int8) ENGINE = S3('$URL/w.csv', $KEYS, 'CSV'); CREATE TABLE f AS "
                        + "s3('$URL/w.csv', $KEYS, CSV, 'n Int8')",
                "id");
        String failure = error("SELECT nothing FROM s3('$URL/absent.csv', $KEYS)");
        String shown = sql("SHOW CREATE w FORMAT TSVRaw; SHOW CREATE f; SELECT * FROM system.query_log; SELECT * FROM "
                + "system.tables");
        assertThat(shown + failure)
                .contains("'" + Minio.ACCESS_KEY + "', '[HIDDEN]', 'CSV')", "absent.csv")
                .doesNotContain(Minio.SECRET_KEY);
        for (Path file : catalogFiles()) {
            assertThat(Files.readString(file, ISO_8859_1).contains(Minio.SECRET_KEY))
                    .as("%s", file)
                    .isEqualTo(file.toString().endsWith(".sql"));
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        }
    }
}
