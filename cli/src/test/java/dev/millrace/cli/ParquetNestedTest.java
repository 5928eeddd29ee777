package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.runtime.Resources;
import dev.millrace.testkit.ClickHouse;
import dev.millrace.testkit.Minio;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/// Lists, maps and structs, judged by the JSON that DuckDB makes of them.
class ParquetNestedTest {
    private static final String ROWS = """
            SELECT i, if(i %% 7 = 0, NULL, [if(x %% 3 = 1, NULL, x * i) FOR x IN range(i %% 5)]) AS list,
              if(i %% 5 = 0, NULL, {'a': if(i %% 2 = 0, NULL, i),
                'b"': {'c': 'é"\\' || chr(10) || i, 'd': i %% 3 = 0}}) AS struct,
              if(i %% 9 = 0, NULL, map(['k' || x FOR x IN range(i %% 3)],
                [[x, NULL] FOR x IN range(i %% 3)])) AS by_name,
              map([i, -1], [{'day': DATE '2024-02-29' + i::INT}, NULL]) AS by_number,
              [[if(y = 2, NULL, {'n': y, 's': ['x' FOR z IN range(y)]}) FOR y IN range(x)]
                FOR x IN range(i %% 6)] AS deep,
              range(if(i = 40, %d, 0)) AS long, 'z' AS last
            FROM range(%d) t(i)""";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"V1", "V2"})
    void readsWhatDuckDbWrote(String version) throws SQLException {
        ParquetJudge.assertReadAlike(ParquetJudge.write(
                directory.resolve("a.parquet"),
                ROWS.formatted(50_000, 5000),
                "ROW_GROUP_SIZE 2048",
                "PARQUET_VERSION " + version));
    }

    @Test
    void readsTheSmallPagesAndRequiredFieldsOfClickHouse() throws SQLException {
        Path file = directory.resolve("a.parquet");
        ClickHouse.query("INSERT INTO FUNCTION file(" + ClickHouse.literal(file) + ") " + """
                SELECT range(number % 50) AS a, map(toString(number), [(number, 'x')]) AS m,
                  (1, NULL::Nullable(Int8)) AS t
                FROM numbers(3000)
                SETTINGS output_format_parquet_data_page_size = 200, output_format_parquet_batch_size = 7""", "CSV");
        ParquetJudge.assertReadAlike(file);
    }

    @Test
    void valuesAreSpelledAsInNdjsonAndFilesMayDiffer() throws Exception {
        Path lake = Files.createDirectory(directory.resolve("lake"));
        ParquetJudge.write(lake.resolve("a.parquet"), """
                SELECT {'f': 'nan'::DOUBLE, 'd': 1.50, 'b': 'x'::BLOB, 'j': '[1, {}]'::JSON,
                  't': TIMESTAMP '2024-02-29 01:02:03', 'm': MAP {[1]: 'a'}} AS v, 1 AS n""");
        ParquetJudge.write(lake.resolve("b.parquet"), "SELECT 2 AS n, [true] AS v");
        Path out = directory.resolve("out.ndjson");
        Cli.succeeds("copy", lake, out);
        assertThat(out).hasContent("""
                {"v":{"f":"NaN","d":1.50,"b":"eA==","j":[1,{}],"t":"2024-02-29 01:02:03.000000","m":{"[1]":"a"}},"n":1}
                {"v":[true],"n":2}""");
        Cli.succeeds(
                "sql",
                "SELECT JSONExtractString(v, 'b') FROM file('" + lake + "/a.parquet') INTO OUTFILE '" + out
                        + "' TRUNCATE FORMAT TSV");
        assertThat(out).hasContent("eA==");
    }

    /// Each schema is a list of `name repetition children annotation`. Its rows have two values and none.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v REPEATED 0 -                                          | [1,2]
            v REQUIRED 1 LIST; array REPEATED 0 -                   | [1,2]
            v REQUIRED 1 LIST; bag REPEATED 1 -; x REQUIRED 0 -     | [1,2]
            v REQUIRED 1 LIST; array REPEATED 1 -; x REQUIRED 0 -   | [{"x":1},{"x":2}]
            v REQUIRED 1 LIST; v_tuple REPEATED 1 -; x REQUIRED 0 - | [{"x":1},{"x":2}]
            v REPEATED 1 -; x REQUIRED 0 -                          | [{"x":1},{"x":2}]
            v REQUIRED 1 MAP; map REPEATED 1 -; key REQUIRED 0 -    | [1,2]
            """)
    void readsOlderFormsWhoseRowsSpanPages(String schema, String first) throws Exception {
        List<SchemaElement> tree = new ArrayList<>(List.of(new SchemaElement("root").setNum_children(1)));
        for (String element : schema.split("; ", -1)) {
            String[] words = element.split(" ", -1);
            tree.add(new SchemaElement(words[0])
                    .setRepetition_type(FieldRepetitionType.valueOf(words[1]))
                    .setNum_children(Integer.parseInt(words[2]))
                    .setConverted_type(words[3].equals("-") ? null : ConvertedType.valueOf(words[3])));
        }
        tree.getLast().setType(Type.INT32);
        var file = new ByteOutput();
        file.write("PAR1".getBytes(UTF_8));
        // One entry to a page: the runs of its two levels, and its value.
        for (String page : List.of(
                "020000000200" + "020000000201" + "01000000",
                "020000000201" + "020000000201" + "02000000",
                "020000000200" + "020000000200")) {
            file.write(thrift(new PageHeader(PageType.DATA_PAGE, page.length() / 2, page.length() / 2)
                    .setData_page_header(new DataPageHeader(1, Encoding.PLAIN, Encoding.RLE, Encoding.RLE))));
            file.write(HexFormat.of().parseHex(page));
        }
        List<String> path = tree.stream().skip(1).map(SchemaElement::getName).toList();
        var chunk = new ColumnMetaData(
                Type.INT32, List.of(), path, CompressionCodec.UNCOMPRESSED, 3, 0, file.size() - 4, 4);
        byte[] footer = thrift(new FileMetaData(
                1, tree, 2, List.of(new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), 0, 2))));
        file.write(footer);
        file.writeInt(footer.length);
        file.write("PAR1".getBytes(UTF_8));
        assertThat(ParquetJudge.ourRows(
                        Files.write(directory.resolve("a.parquet"), file.toByteArray()), Resources.defaults()))
                .containsExactly(first + "|", "[]|");
    }

    private static byte[] thrift(TBase<?, ?> structure) throws TException {
        var out = new ByteArrayOutputStream();
        structure.write(new TCompactProtocol(new TIOStreamTransport(out)));
        return out.toByteArray();
    }

    @Test
    void aLargeRowGroupComesFromS3OnTheSmallestBudget() throws Exception {
        Path file = ParquetJudge.write(
                directory.resolve("a.parquet"),
                "SELECT i, [hash(i, x) FOR x IN range(if(i < 50000, 60, i % 2))] AS list FROM range(400000) t(i)",
                "ROW_GROUP_SIZE 400000");
        Minio minio = Minio.shared();
        String bucket = minio.newBucket();
        minio.put(bucket, "a.parquet", Files.readAllBytes(file));
        Path out = directory.resolve("out.parquet");
        Cli.Result copy = Cli.finish(
                Cli.start(minio.environment(), "copy", "s3://" + bucket + "/a.parquet", out, "--memory", "32M"),
                new byte[0]);
        assertThat(copy.status()).as(copy.err()).isZero();
        String sum = "SELECT count(*), sum(hash(i, list::UBIGINT[])) FROM '%s'";
        assertThat(DuckJudge.row(sum.formatted(out))).isEqualTo(DuckJudge.row(sum.formatted(file)));
    }

    @Test
    void changedBytesNeverCrashOrHang() throws Exception {
        Path file =
                ParquetJudge.write(directory.resolve("a.parquet"), ROWS.formatted(9, 100), "COMPRESSION uncompressed");
        assertThat(ParquetDamageTest.damage(Files.readAllBytes(file), Integer.getInteger("damage", 300), directory))
                .isPositive();
    }
}
