package dev.millrace.testkit.google;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.CopyJobConfiguration;
import com.google.cloud.bigquery.DatasetInfo;
import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.FieldValueList;
import com.google.cloud.bigquery.JobInfo;
import com.google.cloud.bigquery.Schema;
import com.google.cloud.bigquery.StandardSQLTypeName;
import com.google.cloud.bigquery.StandardTableDefinition;
import com.google.cloud.bigquery.Table;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.TableInfo;
import dev.millrace.testkit.google.job.RecordedJob;
import dev.millrace.testkit.google.settings.Limit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoogleTableTest extends StandInFixture {
    private static final String TRUNCATE = "'writeDisposition':'WRITE_TRUNCATE'";
    private static final String APPEND = "'writeDisposition':'WRITE_APPEND'";
    private static final String KEY = "{'name':'id','type':'INTEGER','mode':'REQUIRED','description':'key'}";
    private static final String NOTE = "{'name':'note','type':'STRING'}";
    private static final String DAILY = schema("{'name':'day','type':'DATE'}") + ",'timePartitioning':{'field':'day'}";

    private static String schema(String... fields) {
        return "'schema':{'fields':[" + String.join(",", fields) + "]}";
    }

    private void create(String name, String members, String... rows) {
        tables.createTable(
                "d",
                name,
                json("{" + members + "}"),
                Stream.of(rows).map(StandInFixture::json).toArray(String[]::new));
    }

    private RecordedJob copy(String source, String destination, String members) {
        return run("copy", destination, "'sourceTable':" + table(source) + (members.isEmpty() ? "" : "," + members));
    }

    @Test
    void googlesClientManagesDatasetsAndTables() {
        BigQuery client = bigQuery();
        google.limits().set(Limit.PAGE_SIZE, 1);
        client.create(DatasetInfo.newBuilder("e").setLocation("EU").build());
        assertThat(client.getDataset("e").getAcl()).hasSize(1);
        assertThat(client.getDataset("E")).isNull();
        Field at = Field.of("at", StandardSQLTypeName.TIMESTAMP);
        TableId id = TableId.of("e", "t");
        Table table = client.create(TableInfo.of(id, StandardTableDefinition.of(Schema.of(at))));
        Schema wider = Schema.of(at, Field.of("n", StandardSQLTypeName.INT64));
        table.toBuilder()
                .setDefinition(StandardTableDefinition.of(wider))
                .build()
                .update();
        tables.addRows("e", "t", json("{'at':'1969-12-31T23:59:59.000001Z'}"), json("{'n':9223372036854775807}"));
        assertThat(client.getTable(id).getNumRows()).isEqualTo(2);
        List<FieldValueList> rows = client.listTableData(id, wider).streamAll().toList();
        assertThat(rows)
                .map(row -> row.get("n").isNull()
                        ? row.get("at").getTimestampValue()
                        : row.get("n").getLongValue())
                .containsExactlyInAnyOrder(-999_999L, Long.MAX_VALUE);
        client.create(JobInfo.of(CopyJobConfiguration.of(TableId.of("e", "T"), id)));
        tables.awaitJobs();
        assertThat(client.listTables("e").iterateAll())
                .map(each -> each.getTableId().getTable())
                .containsExactly("T", "t");
        google.permissions().deny("bigquery.tables.updateData");
        assertThat(client.testIamPermissions(id, List.of("bigquery.tables.get", "bigquery.tables.updateData")))
                .containsExactly("bigquery.tables.get");
        assertThat(client.delete(id)).isTrue();
        assertThat(directory.resolve("tables/e/t.ndjson")).doesNotExist();
        assertThat(tables.rows("e", "T")).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'name':'a.b','type':'STRING'}                              | Invalid field name
            {'name':'_partitionX','type':'STRING'}                      | Invalid field name
            {'name':'a','type':'TEXT'}                                  | TEXT
            {'name':'a','type':'STRING','mode':'OPTIONAL'}              | OPTIONAL
            {'name':'a','type':'STRING'},{'name':'A','type':'STRING'}   | already exists
            {'name':'a','type':'RECORD'}                                | subfields
            {'name':'a','type':'NUMERIC','precision':'39'}              | parameters
            """)
    void refusesABadSchema(String fields, String text) {
        assertRefused(call("POST", TABLES, "{'tableReference':" + table("t") + "," + schema(fields) + "}"), 400, text);
    }

    @Test
    void aPatchOnlyAddsNullableColumnsAndRelaxes() {
        create("t", schema(KEY));
        String path = TABLES + "/t";
        assertRefused(call("PATCH", path, "{" + schema(NOTE) + "}"), 400, "missing");
        assertRefused(call("PATCH", path, "{" + schema(KEY.replace("INTEGER", "STRING")) + "}"), 400, "type");
        assertRefused(call("PATCH", path, "{" + schema(KEY, KEY.replace("id", "x")) + "}"), 400, "required");
        assertRefused(call("PATCH", path, "{'timePartitioning':{'type':'DAY'}}"), 400, "partitioning");
        assertRefused(call("PATCH", path, "{}", "If-Match", "stale"), 412, "conditionNotMet");
        assertThat(call("PATCH", path, "{" + ID + "}").body()).doesNotContain("REQUIRED", "error");
        assertRefused(call("PATCH", path, "{" + schema(KEY) + "}"), 400, "mode");
    }

    @Test
    void aTableExpires() {
        create("t", ID + ",'expirationTime':'" + (google.clock().millis() + 60_000) + "'");
        assertThat(tables.tables("d")).containsExactly("t");
        google.clock().advance(Duration.ofMinutes(1));
        assertThat(tables.tables("d")).isEmpty();
    }

    @Test
    void loadsAppendByDefaultAndCopiesDoNot() {
        assertFailed(loadJson("t", "{'id':1}", ID + ",'createDisposition':'CREATE_NEVER'"), "notFound", "Table");
        loadJson("t", "{'id':1}", ID);
        loadJson("t", "{'id':2}", "");
        assertFailed(loadJson("t", "{'id':3}", "'writeDisposition':'WRITE_EMPTY'"), "duplicate", "Table");
        assertFailed(loadJson("t", "{'id':3}\n{'id':'x'}", TRUNCATE), "invalid", "'x'");
        assertSucceeded(copy("t", "u", ""));
        assertFailed(copy("t", "u", ""), "duplicate", "Table");
        assertRefused(
                insert("copy", "u", "'sourceTable':" + table("t") + ",'writeDisposition':'WRITE_TRUNCATE_DATA'"),
                400,
                "WRITE_TRUNCATE_DATA");
        assertRows("u", "{'id':1}", "{'id':2}");
    }

    @Test
    void truncatingLosesMetadataThatTruncatingDataKeeps() {
        String constraints = "'tableConstraints':{'primaryKey':{'columns':['id']}}";
        create("t", schema(KEY) + ",'description':'mine'," + constraints, "{'id':1}");
        tables.addRowAccessPolicy("d", "t", "p", "id > 0");
        assertSucceeded(loadJson("t", "{'id':2}", "'writeDisposition':'WRITE_TRUNCATE_DATA'"));
        assertRows("t", "{'id':2}");
        assertThat(tables.table("d", "t").toString()).contains("REQUIRED", "primaryKey");
        assertThat(get(TABLES + "/t/rowAccessPolicies").toString()).contains("id > 0");
        assertSucceeded(loadJson("t", "{'id':3}", ID + "," + TRUNCATE));
        assertRows("t", "{'id':3}");
        assertThat(tables.table("d", "t").toString()).contains("mine").doesNotContain("REQUIRED", "primaryKey");
        assertThat(tables.rowAccessPolicies("d", "t")).isEmpty();
    }

    @Test
    void anAppendChangesTheSchemaOnlyByItsOptions() {
        create("t", schema(NOTE, KEY));
        String extra = schema(KEY, "{'name':'x','type':'BOOL'}");
        String adding = ",'schemaUpdateOptions':['ALLOW_FIELD_ADDITION']";
        assertSucceeded(load("t", "1,a\n".getBytes(UTF_8), schema(KEY, NOTE.replace("note", "NOTE"))));
        assertFailed(loadJson("t", "{}", schema(NOTE)), "invalid", "id is missing");
        assertFailed(loadJson("t", "{}", ID), "invalid", "changed mode");
        assertFailed(loadJson("t", "{}", schema(KEY.replace("INTEGER", "FLOAT"))), "invalid", "changed type");
        assertFailed(loadJson("t", "{'id':2}", extra), "invalid", "Cannot add fields");
        assertSucceeded(loadJson("t", "{'id':2,'x':true}", extra + adding));
        assertSucceeded(loadJson("t", "{}", ID + ",'schemaUpdateOptions':['ALLOW_FIELD_RELAXATION']"));
        assertRefused(insert("load", "t", "'sourceUris':['gs://bkt/file']," + TRUNCATE + adding), 400, "Schema update");
        assertRows("t", "{'note':'a','id':1}", "{'id':2,'x':true}", "{}");
    }

    @Test
    void aCopyNeedsMatchingColumnsUnlessItOverwrites() {
        create("a", schema(KEY, NOTE) + ",'description':'a','clustering':{'fields':['id']}", "{'id':1}");
        create("swapped", schema(NOTE, KEY) + ",'clustering':{'fields':['id']}");
        create("plain", schema(KEY, NOTE));
        assertFailed(copy("a", "swapped", APPEND), "invalid", "moved");
        assertFailed(copy("a", "plain", TRUNCATE), "invalid", "Incompatible table partitioning");
        assertFailed(run("copy", "x", "'sourceTables':[" + table("a") + "," + table("swapped") + "]"), "invalid", "");
        assertSucceeded(copy("a", "swapped", TRUNCATE));
        assertSucceeded(run("copy", "x", "'sourceTables':[" + table("a") + "," + table("swapped") + "]"));
        assertRows("x", "{'id':1}", "{'id':1}");
        assertThat(tables.table("d", "x").fieldNames())
                .toIterable()
                .contains("clustering")
                .doesNotContain("description");
    }

    @Test
    void aDecoratorAddressesOnePartition() {
        create("t", DAILY, "{'day':'2024-01-30'}", "{'day':'2024-01-31'}", "{'day':'2024-01-31'}", "{}");
        assertFailed(loadJson("t$20240131", "{'day':'2024-01-30'}", TRUNCATE), "invalid", "different partitions");
        assertFailed(loadJson("t$202401", "{'day':'2024-01-30'}", TRUNCATE), "invalid", "decorator");
        assertFailed(
                loadJson("t", "{}", "'timePartitioning':{'type':'MONTH','field':'day'}"), "invalid", "Incompatible");
        assertSucceeded(loadJson("t$20240131", "{'day':'2024-01-31'}", TRUNCATE));
        assertRows("t", "{'day':'2024-01-30'}", "{'day':'2024-01-31'}", "{}");
        assertSucceeded(copy("t$20240130", "u$20240130", TRUNCATE));
        assertFailed(copy("t", "u$20240130", TRUNCATE), "invalid", "different partitions");
        assertRows("u", "{'day':'2024-01-30'}");
        assertThat(call("DELETE", TABLES + "/t$__NULL__", "").statusCode()).isEqualTo(204);
        assertRows("t", "{'day':'2024-01-30'}", "{'day':'2024-01-31'}");
    }

    @Test
    void partitionsByIngestionTimeAndByRange() {
        google.clock().stopAt(Instant.parse("2024-01-31T23:00:00Z"));
        loadJson("t", "{'id':1}", ID + ",'timePartitioning':{'type':'HOUR'}");
        loadJson("t$2020010100", "{'id':2}", TRUNCATE);
        assertRows("t$2024013123", "{'id':1}");
        assertRows("t$2020010100", "{'id':2}");
        String range = "'rangePartitioning':{'field':'id','range':{'start':'0','end':'100','interval':'20'}}";
        loadJson("r", "{'id':59}\n{'id':60}\n{'id':100}", ID + "," + range);
        assertRows("r$40", "{'id':59}");
        assertRows("r$__UNPARTITIONED__", "{'id':100}");
    }

    @ParameterizedTest
    @CsvSource({
        "PARTITIONS_PER_JOB, invalid",
        "PARTITIONS_PER_TABLE, invalid",
        "COLUMN_PARTITION_MODIFICATIONS_PER_DAY, quotaExceeded"
    })
    void limitsPartitions(Limit limit, String reason) {
        google.limits().set(limit, 1);
        assertFailed(loadJson("t", "{'day':'2024-01-30'}\n{}", DAILY), reason, "partition");
        assertThat(tables.tables("d")).isEmpty();
    }
}
