package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.Schema;
import dev.millrace.testkit.Minio;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetReadTest {
    @TempDir
    Path directory;

    /// A query of DuckDB's with extremes, nulls alone and in runs, and columns with and without a dictionary.
    static String everyType(int rows) {
        return """
                SELECT i::INTEGER AS id, if(i %% 7 = 0, NULL, h %% 2 = 0) AS flag, (h %% 256 - 128)::TINYINT AS i8,
                  (h %% 65536 - 32768)::SMALLINT AS i16, (h %% 256)::UTINYINT AS u8, (h %% 65536)::USMALLINT AS u16,
                  (h %% 4294967296)::UINTEGER AS u32, h::UBIGINT AS u64,
                  (if(i < 2, i * 18446744073709551615, h) - 9223372036854775808)::BIGINT AS i64,
                  if(i // 700 %% 2 = 0, NULL, (h %% 1000)::INTEGER) AS runs, NULL::INTEGER AS nothing,
                  (h / 7)::FLOAT AS f32, if(i %% 5 = 0, 'nan'::DOUBLE, -h / 3) AS f64, (i %% 3 / 2)::DOUBLE AS few,
                  ((h %% 19999 - 9999) * 0.01)::DECIMAL(4, 2) AS d4, (h // 19)::DECIMAL(18, 0) AS d18,
                  ((h - 9223372036854775808) * 9999999999999999999)::DECIMAL(38, 0) AS d38,
                  (i %% 4 - 2.5)::DECIMAL(30, 10) AS d30,
                  DATE '0001-01-01' + (h %% 3652059)::INTEGER AS day,
                  TIME '00:00:00' + to_microseconds((h %% 86400000000)::BIGINT) AS clock,
                  make_timestamp((h %% 300000000000000000 - 60000000000000000)::BIGINT) AS micros,
                  make_timestamp_ns((h // 4 - 2000000000000000000)::BIGINT) AS nanos,
                  make_timestamp((i %% 9 - 4) * 1001000)::TIMESTAMP_MS AS millis,
                  if(i %% 3 = 0, NULL, repeat('é', i %% 20) || h) AS text, ['', 'north', NULL][i %% 3 + 1] AS label,
                  unhex(md5(i::VARCHAR)) AS bytes, md5(i::VARCHAR)::UUID AS uuid, ('[' || i || ']')::JSON AS json
                FROM (SELECT i, hash(i)::HUGEINT AS h FROM range(%d) t(i))""".formatted(rows);
    }

    private Path write(String name, String query, String... options) throws SQLException, IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        return ParquetJudge.write(directory.resolve(name), query, options);
    }

    private String copy(Object source, Object... options) throws IOException {
        Path out = directory.resolve("out.csv");
        Cli.succeeds(Stream.concat(Stream.of("copy", source, out, "--mode", "replace"), Stream.of(options))
                .toArray());
        return Files.readString(out).replace("\"", "");
    }

    private static String refusal(Object source, Object... options) {
        Cli.Result result = Cli.run(Stream.concat(Stream.of("copy", source, "null:"), Stream.of(options))
                .toArray());
        assertThat(result.status()).isNotZero();
        return result.err();
    }

    private String sql(String query) throws IOException {
        Path out = directory.resolve("answer.tsv");
        Cli.succeeds("sql", query + " INTO OUTFILE '" + out + "' TRUNCATE FORMAT TSV");
        return Files.readString(out);
    }

    @ParameterizedTest
    @CsvSource({"V1, snappy", "V2, zstd", "V1, gzip", "V2, lz4_raw", "V2, uncompressed"})
    void readsEveryTypeInOrderWhateverTheSlices(String version, String codec) throws Exception {
        Path file = write(
                "all.parquet",
                everyType(5000),
                "ROW_GROUP_SIZE 2048",
                "PARQUET_VERSION " + version,
                "COMPRESSION " + codec);
        ParquetJudge.assertReadAlike(file);
    }

    @Test
    void mapsEachLogicalType() throws Exception {
        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            Schema schema = ParquetJudge.plan(write("all.parquet", everyType(1)).toString(), context)
                    .schema();

            assertThat(schema.fields().stream()
                            .map(field -> field.type().toString())
                            .collect(Collectors.joining(" ")))
                    .isEqualTo("Int32 Bool Int8 Int16 UInt8 UInt16 UInt32 UInt64 Int64 Int32 Int32 Float32 Float64 "
                            + "Float64 Decimal(4, 2) Decimal(18, 0) Decimal(38, 0) Decimal(30, 10) Date Time64(6) "
                            + "DateTime64(6, 'UTC') DateTime64(9, 'UTC') DateTime64(3, 'UTC') String String Binary "
                            + "UUID JSON");
        }
    }

    @Test
    void aDeclaredSchemaGoesByNameThroughExactCasts() throws Exception {
        Path file = write("a.parquet", "SELECT 300 AS n, '2024-02-29'::BLOB AS day, 1.50 AS price, NULL::INT AS gap");

        assertThat(copy(file, "--schema", "price Float64, day Date, n UInt16"))
                .isEqualTo("price,day,n\n1.5,2024-02-29,300\n");
        assertThat(copy(file, "--all-text", "--from", "Parquet")).isEqualTo("n,day,price,gap\n300,2024-02-29,1.50,\n");
        assertThat(refusal(file, "--schema", "n UInt8")).contains(file + ": cannot convert column 'n' to UInt8: '300'");
        assertThat(refusal(file, "--schema", "price Int32")).contains("cannot convert column 'price'");
        assertThat(refusal(file, "--schema", "n UUID")).contains("column 'n': Int32 cannot be converted to UUID");
        assertThat(refusal(file, "--schema", "gap Int32")).contains("column 'gap', row 1: Int32 cannot hold a null");
        assertThat(refusal(file, "--schema", "prize String")).contains("no column 'prize'; did you mean 'price'?");
        assertThat(refusal(file, "--delimiter", ";")).contains("parquet has no header, delimiter");
    }

    @Test
    void filesThatDisagreeAreCastExactlyOrRefused() throws Exception {
        write("in/a.parquet", "SELECT 1::INTEGER AS id, 'x' AS note");
        Files.createFile(directory.resolve("in/_SUCCESS"));
        Path source = directory.resolve("in");

        write("in/b.parquet", "SELECT 'y' AS note, 2::BIGINT AS id");
        assertThat(copy(source)).isEqualTo("id,note\n1,x\n2,y\n");
        write("in/b.parquet", "SELECT 5000000000 AS id, 'y' AS note");
        assertThat(refusal(source)).contains("b.parquet: cannot convert column 'id' to Int32");
        write("in/b.parquet", "SELECT TIMESTAMP '2001-01-01' AS id, 'y' AS note");
        assertThat(refusal(source)).contains("b.parquet, column 'id': it is DateTime64", "Int32 in the first file");
        write("in/b.parquet", "SELECT 2 AS id");
        assertThat(refusal(source)).contains("b.parquet has no column 'note'");
        write("in/b.parquet", "SELECT 2 AS id, 'y' AS note, 3 AS extra");
        assertThat(refusal(source)).contains("b.parquet has the column 'extra', which the first file lacks");
        assertThat(copy(source, "--schema", "id Int8")).isEqualTo("id\n1\n2\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [INTERVAL 1 DAY]           | the type INTERVAL is not supported
            'infinity'::TIMESTAMP_NS   | is DuckDB's infinity
            '-infinity'::TIMESTAMP_NS  | is DuckDB's infinity
            INTERVAL 1 DAY             | the type INTERVAL is not supported
            DATE '10000-01-01'         | lies outside the years 0 to 9999
            'infinity'::TIMESTAMP      | lies outside the years 0 to 9999
            TIME '24:00:00'            | is not a time of day
            """)
    void whatNoTypeHoldsIsRefusedOnlyWhenItIsNeeded(String value, String reason) throws Exception {
        Path file = write("a.parquet", "SELECT 1 AS id, " + value + " AS odd, 'x' AS note");

        assertThat(refusal(file)).contains(file + ", column 'odd'", reason);
        assertThat(copy(file, "--schema", "note String, id Int32")).isEqualTo("note,id\nx,1\n");
        assertThat(sql("SELECT note FROM file('" + file + "')")).isEqualTo("x\n");
    }

    @Test
    void aTimestampWithoutAZoneIsInTheDeclaredOne() throws Exception {
        Path file = write(
                "a.parquet",
                "SELECT TIMESTAMP '2024-03-10 02:30:00' AS here, TIMESTAMPTZ '2024-03-10 02:30:00Z' AS utc");
        assertThat(copy(file, "--schema", "here DateTime('Asia/Tokyo'), utc DateTime('Asia/Tokyo')"))
                .isEqualTo("here,utc\n2024-03-10 02:30:00,2024-03-10 11:30:00\n");
        assertThat(refusal(file, "--schema", "here DateTime('America/New_York')"))
                .contains("clocks in America/New_York skip");
        assertThat(sql("SELECT count() FROM file('" + file
                        + "', Parquet, 'here DateTime(\\'Asia/Tokyo\\')') WHERE here = '2024-03-10 02:30:00'"))
                .isEqualTo("1\n");
    }

    @Test
    void refusesWhatHasNoRanges() throws Exception {
        Path zipped = Files.write(directory.resolve("a.parquet.gz"), Cli.gzip("PAR1"));

        assertThat(refusal(zipped)).contains("Parquet is read by ranges");
    }

    @Test
    void queriesDescribesAndTakesColumnsFromDirectories() throws Exception {
        write("t/day=1/a.parquet", "SELECT range AS n, 'a' || n AS note FROM range(5000)", "ROW_GROUP_SIZE 2048");
        write("t/day=2/a.parquet", "SELECT 7::BIGINT AS n, 'b' AS note");
        String files = "file('" + directory + "/t/*/*.parquet'";

        assertThat(sql("DESCRIBE " + files + ")"))
                .startsWith("n\tNullable(Int64)")
                .contains("note\tNullable(String)");
        assertThat(sql("SELECT day, count(), sum(n), max(_row_number) FROM " + files + ") GROUP BY day ORDER BY day"))
                .isEqualTo("1\t5000\t12497500\t4999\n2\t1\t7\t0\n");
        assertThat(sql("SELECT * FROM " + files + ", Parquet, 'day UInt8, n UInt16') WHERE day = 2"))
                .isEqualTo("2\t7\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n = 2048                                        | 1    | 2048
            n < 2048                                        | 2048 | 2048
            n <= 2048                                       | 2049 | 4096
            4095 < n                                        | 4096 | 4096
            n BETWEEN 4095 AND 4096 AND note != ''          | 2    | 4096
            n < -1                                          | 0    | 0
            n = 1 OR n = 8000                               | 2    | 8192
            NOT (n < 8000)                                  | 192  | 8192
            n = 8000 AND _row_number = 8000                 | 1    | 8192
            big > 5                                         | 8192 | 8192
            day >= '1986-10-27'                             | 2049 | 4096
            at > '1970-01-01 00:34:07'                      | 6145 | 8192
            at < '1970-01-01 00:34:08'                      | 2048 | 4096
            NOT EXISTS (SELECT 1 FROM numbers(3) WHERE n = 1) | 8191 | 8192
            """)
    void skipsTheRowGroupsThatAConditionRulesOut(String condition, int matches, int scanned) throws Exception {
        Path file = write("a.parquet", """
                SELECT range AS n, 'a' AS note, (9223372036854775000::UBIGINT + n::UBIGINT) AS big,
                  DATE '1970-01-01' + n::INTEGER AS day, make_timestamp(n * 1000000 + 500000) AS at
                FROM range(8192)""", "ROW_GROUP_SIZE 2048");
        Path report = directory.resolve("report.json");
        Path out = directory.resolve("count.tsv");
        String query = "SELECT count() FROM file('%s') WHERE %s INTO OUTFILE '%s'".formatted(file, condition, out);

        Cli.succeeds("sql", "--report", report, query);

        assertThat(out).hasContent(String.valueOf(matches));
        assertThat(Files.readString(report)).containsPattern("\"rows_read\" ?: ?" + Math.max(1, scanned) + "\\b");
    }

    @Test
    void isAParserOfEmbulk() throws Exception {
        Path file = write(
                "a.parquet",
                "SELECT 1::TINYINT AS id, DATE '2024-02-29' AS day, 2.5 AS price, [1] AS odd, "
                        + "TIMESTAMP '2024-02-29 09:00:00' AS here");
        Path config = Files.writeString(directory.resolve("job.yml"), """
                in:
                  type: file
                  path_prefix: %s
                  parser:
                    type: parquet
                    columns:
                      - {name: day, type: timestamp, format: '%%d.%%m.%%Y'}
                      - {name: price, type: double}
                      - {name: id, type: long}
                      - {name: here, type: timestamp, timezone: Asia/Tokyo}
                      - {name: odd, type: json}
                out: {type: file, path_prefix: %s/out, sequence_format: '', file_ext: .csv, formatter: {type: csv}}
                """.formatted(file, directory));

        Cli.succeeds("run", config);

        assertThat(Files.readAllLines(directory.resolve("out.csv")))
                .containsExactly(
                        "day,price,id,here,odd",
                        "2024-02-29 00:00:00.000000 +0000,2.5,1,2024-02-29 00:00:00.000000 +0000,[1]");
    }

    @Test
    void fetchesOnlyTheNeededColumnsOfALargeRowGroupOnTheSmallestBudget() throws Exception {
        Path file = write(
                "a.parquet",
                "SELECT range AS id, hash(id) AS a, hash(a) AS b, hash(b) AS c FROM range(1000000)",
                "ROW_GROUP_SIZE 1000000");
        Minio minio = Minio.shared();
        String bucket = minio.newBucket();
        minio.put(bucket, "a.parquet", Files.readAllBytes(file));
        String schema = "c UInt64, a UInt64";
        Path report = directory.resolve("report.json");

        Process copy = Cli.start(
                minio.environment(),
                "copy",
                "s3://" + bucket + "/a.parquet",
                directory.resolve("s3.csv"),
                "--schema",
                schema,
                "--memory",
                "32M",
                "--threads",
                3,
                "--report",
                report);
        Cli.Result result = Cli.finish(copy, new byte[0]);

        assertThat(result.status()).as(result.err()).isZero();
        copy(file, "--schema", schema);
        assertThat(Files.mismatch(directory.resolve("s3.csv"), directory.resolve("out.csv")))
                .isEqualTo(-1);
        assertThat(Files.readString(report)).containsPattern("\"bytes_read\" ?: ?160\\d{5}\\b");
    }
}
