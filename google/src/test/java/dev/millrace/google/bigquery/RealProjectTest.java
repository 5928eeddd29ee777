package dev.millrace.google.bigquery;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.client.util.Data;
import com.google.api.services.bigquery.model.TableRow;
import dev.millrace.core.engine.Engine;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.job.Job;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.runtime.Secret;
import dev.millrace.core.store.Glob;
import dev.millrace.core.type.Schema;
import dev.millrace.google.bigquery.api.Tables;
import dev.millrace.google.bigquery.rows.SourceFormat;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.Columns;
import dev.millrace.google.bigquery.settings.Destination;
import dev.millrace.google.bigquery.settings.JobPolicy;
import dev.millrace.google.bigquery.settings.Layout;
import dev.millrace.google.bigquery.settings.Transfer;
import dev.millrace.google.client.GoogleAccess;
import dev.millrace.google.client.GoogleClient;
import dev.millrace.google.client.GoogleIdentity;
import dev.millrace.google.storage.GcsBucket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Loads into a real project, which the other tests never do. It makes and deletes one table; see `docs/bigquery.md`.
@EnabledIfSystemProperty(named = "bigquery.dataset", matches = ".+")
class RealProjectTest {
    private static final String SCHEMA =
            "n Int64, s Nullable(String), f Float64, u UInt64, d Decimal(20, 10), day Date, j JSON";
    private static final String ROWS = """
            9007199254740993,"a\0b\nc",nan,18446744073709551615,1.0123456789,2024-03-10,"[1,""x""]"
            1,"",inf,0,0,0001-01-01,1
            2,,-0.5,1,-1,9999-12-31,true
            """;

    @ParameterizedTest
    @CsvSource({",,true", ",,false", "NEWLINE_DELIMITED_JSON,GZIP,true", "CSV,,true", "CSV,GZIP,false"})
    void hardValuesComeBackUnchanged(
            SourceFormat format, Transfer.Compression compression, boolean viaBucket, @TempDir Path directory)
            throws IOException {
        var key = new GoogleIdentity.JsonKey(new Secret(Files.readString(Path.of(System.getProperty("bigquery.key")))));
        GoogleAccess access = GoogleAccess.fromEnvironment().withIdentity(key);
        var table = new TableName(
                key.project().orElseThrow(),
                System.getProperty("bigquery.dataset"),
                "millrace_test_" + System.nanoTime());
        var via = new Transfer.Via(
                GcsBucket.named(System.getProperty("bigquery.bucket"), access), "millrace-test/", false);
        var sink = new BigQuerySink(
                access,
                Destination.of(table, Destination.Mode.CREATE),
                Columns.DEFAULT,
                Layout.PLAIN,
                new Transfer(viaBucket ? via : null, format, compression, Transfer.Sizes.DEFAULT),
                JobPolicy.DEFAULT);
        var source = new FileSource(
                LocalFiles.DEFAULT,
                new Glob(Files.writeString(directory.resolve("in.csv"), ROWS).toString()),
                new Decoding.Fixed(FileType.parse("csv").input(ReadOptions.of(Schema.parse(SCHEMA)), ""), List.of()));

        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            GoogleClient client = context.get(access);
            try {
                Engine.run(new Job(source, List.of(), sink), context);
                List<TableRow> rows = client.bigQuery()
                        .tabledata()
                        .list(table.project(), table.dataset(), table.table())
                        .execute()
                        .getRows();
                assertThat(rows.stream().map(RealProjectTest::cells))
                        .containsExactlyInAnyOrder(
                                List.of(
                                        "9007199254740993",
                                        "a\0b\nc",
                                        "NaN",
                                        "18446744073709551615",
                                        "1.0123456789",
                                        "2024-03-10",
                                        "[1,\"x\"]"),
                                List.of("1", "", "Infinity", "0", "0", "0001-01-01", "1"),
                                List.of("2", "NULL", "-0.5", "1", "-1", "9999-12-31", "true"));
            } finally {
                new Tables(client).delete(table);
            }
        }
    }

    private static List<String> cells(TableRow row) {
        return row.getF().stream()
                .map(cell -> Data.isNull(cell.getV()) ? "NULL" : (String) cell.getV())
                .toList();
    }
}
