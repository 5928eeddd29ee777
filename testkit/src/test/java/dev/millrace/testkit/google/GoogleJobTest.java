package dev.millrace.testkit.google;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.FormatOptions;
import com.google.cloud.bigquery.Job;
import com.google.cloud.bigquery.JobId;
import com.google.cloud.bigquery.JobInfo;
import com.google.cloud.bigquery.JobStatistics.LoadStatistics;
import com.google.cloud.bigquery.JobStatus.State;
import com.google.cloud.bigquery.LoadJobConfiguration;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.cloud.bigquery.Schema;
import com.google.cloud.bigquery.StandardSQLTypeName;
import com.google.cloud.bigquery.TableDataWriteChannel;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.WriteChannelConfiguration;
import dev.millrace.testkit.google.faults.Fault;
import dev.millrace.testkit.google.job.RecordedJob;
import dev.millrace.testkit.google.server.RecordedRequest;
import dev.millrace.testkit.google.settings.Limit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoogleJobTest extends StandInFixture {
    private static final Schema SCHEMA = Schema.of(Field.of("id", StandardSQLTypeName.INT64));
    private static final JobId JOB =
            JobId.newBuilder().setJob("j").setLocation(GoogleStandIn.REGION).build();
    private static final String SOURCE = "'sourceUris':['gs://bkt/in/*.csv']," + ID;

    @BeforeEach
    void stage() {
        google.storage().put("bkt", "in/a.csv", "1\n2\n");
        google.storage().put("bkt", "in/b.csv", "3\n");
        google.storage().put("bkt", "in/c.txt", "not a number");
    }

    private static JobInfo load(JobId id) {
        return JobInfo.of(
                id,
                LoadJobConfiguration.newBuilder(TableId.of("d", "t"), "gs://bkt/in/*.csv")
                        .setSchema(SCHEMA)
                        .build());
    }

    private void onInsert(Fault fault) {
        google.faults().on("POST", "/jobs$").once(fault);
    }

    @Test
    void passesThroughEachStateAndReportsItsFigures() {
        BigQuery client = bigQuery();
        assertThat(client.create(load(JOB)).getStatus().getState()).isEqualTo(State.PENDING);
        assertThat(tables.awaitJobs().getFirst().sourceFiles())
                .containsExactly("gs://bkt/in/a.csv", "gs://bkt/in/b.csv");
        assertThat(client.getJob(JOB).getStatus().getState()).isEqualTo(State.RUNNING);
        Job done = client.getJob(JOB);
        assertThat(done.getStatus().getState()).isEqualTo(State.DONE);
        LoadStatistics figures = done.getStatistics();
        assertThat(List.of(figures.getInputFiles(), figures.getInputBytes(), figures.getOutputRows()))
                .containsExactly(2L, 6L, 3L);
        assertThat(directory.resolve("tables/d/t.ndjson"))
                .content()
                .hasLineCount(3)
                .contains(json("{'id':3}"));
        JsonNode stats = get("/stand-in/stats");
        assertThat(stats.at("/latestLoad/largestSplitUnitBytes").asLong()).isEqualTo(4);
        assertThat(stats.at("/latestLoad/cpuSecondsAtCreation").asDouble())
                .isPositive()
                .isLessThanOrEqualTo(stats.path("cpuSeconds").asDouble());
    }

    @Test
    void acceptsAnIdOnceAndFindsItOnlyInItsLocation() {
        BigQuery client = bigQuery();
        client.create(load(JOB));
        client.create(load(JOB));
        assertThat(google.requests()).extracting(RecordedRequest::status).containsOnlyOnce(409);
        assertThat(tables.awaitJobs()).hasSize(1);
        assertThat(client.getJob(JobId.of("j"))).isNull();
        JobId elsewhere = JobId.newBuilder().setJob("j").setLocation("US").build();
        assertThat(client.getJob(elsewhere)).isNull();
        assertThatThrownBy(() -> client.create(load(elsewhere))).hasMessageContaining("in location US");
    }

    @Test
    void reportsBadDataUnderStatus200AndCommitsNothing() {
        google.storage().put("bkt", "in/z.csv", "x\n");
        BigQuery client = bigQuery();
        client.create(load(JOB));
        tables.awaitJobs();
        client.getJob(JOB);
        var status = client.getJob(JOB).getStatus();
        assertThat(status.getError().getMessage()).doesNotContain("'x'");
        assertThat(status.getExecutionErrors().getLast().getMessage()).contains("'x'", "in/z.csv");
        assertThat(tables.tables("d")).isEmpty();
    }

    @Test
    void loadsUploadedBytes() throws IOException {
        var configuration = WriteChannelConfiguration.newBuilder(TableId.of("d", "t"), FormatOptions.csv())
                .setSchema(SCHEMA)
                .build();
        TableDataWriteChannel writer = bigQuery().writer(JOB, configuration);
        writer.write(ByteBuffer.wrap("7\n".getBytes(UTF_8)));
        assertThat(tables.jobs()).isEmpty();
        writer.close();
        assertThat(writer.getJob().getJobId().getJob()).isEqualTo("j");
        tables.awaitJobs();
        call(
                "POST",
                "/upload" + PROJECT + "/jobs?uploadType=multipart",
                "--x\r\n\r\n{'configuration':{'load':{'destinationTable':" + table("t")
                        + "}}}\r\n--x\r\n\r\n8\r\n--x--",
                "Content-Type",
                "multipart/related; boundary=x");
        tables.awaitJobs();
        assertRows("t", "{'id':7}", "{'id':8}");
    }

    @Test
    void aDryRunChecksOnlyThePermission() {
        JobInfo dryRun = JobInfo.of(
                QueryJobConfiguration.newBuilder("SELECT 1").setDryRun(true).build());
        assertThat(bigQuery().create(dryRun).getStatus().getState()).isEqualTo(State.DONE);
        google.permissions().deny("bigquery.tables.updateData");
        assertRefused(insert("load", "t", SOURCE), 403, "updateData");
        google.permissions().deny("bigquery.jobs.create");
        assertThatThrownBy(() -> bigQuery().create(dryRun)).hasMessageContaining("bigquery.jobs.create");
        assertThat(tables.jobs()).isEmpty();
    }

    @Test
    void readsItsSourcesOnlyWhenItRuns() {
        onInsert(Fault.holdJob());
        insert("load", "t", "'sourceUris':['gs://bkt/in/a.csv']," + ID);
        google.storage().delete("bkt", "in/a.csv");
        tables.releaseJobs();
        assertFailed(tables.awaitJobs().getLast(), "notFound", "in/a.csv");
    }

    @Test
    void aCancelStopsALoadUnlessItComesTooLate() {
        BigQuery client = bigQuery();
        onInsert(Fault.holdJob());
        client.create(load(JOB)).cancel();
        assertFailed(tables.awaitJobs().getLast(), "stopped", "cancelled");
        onInsert(Fault.commitAfterCancel());
        client.create(load(JobId.of("k"))).cancel();
        assertSucceeded(tables.awaitJobs().getLast());
        assertThat(tables.rows("d", "t")).hasSize(3);
    }

    @Test
    void faultsStrikeBeforeOrAfterAnInsertIsAccepted() {
        onInsert(Fault.error(503));
        assertRefused(insert("load", "t", SOURCE), 503, "backendError");
        onInsert(Fault.error(403, "quotaExceeded"));
        assertRefused(insert("load", "t", SOURCE), 403, "Quota exceeded");
        onInsert(Fault.notJson(502));
        assertRefused(insert("load", "t", SOURCE), 502, "<html>");
        assertThat(tables.jobs()).isEmpty();
        onInsert(Fault.errorAfterAccepting(503));
        assertRefused(insert("load", "t", SOURCE), 503, "backendError");
        onInsert(Fault.loseResponse());
        assertThatThrownBy(() -> insert("load", "t", SOURCE)).isInstanceOf(UncheckedIOException.class);
        assertThat(tables.awaitJobs()).hasSize(2);
        onInsert(Fault.failJob("rateLimitExceeded"));
        onInsert(Fault.creationTimeAhead(Duration.ofHours(1)));
        RecordedJob failed = run("load", "t", SOURCE);
        assertFailed(failed, "rateLimitExceeded", "Exceeded rate limits");
        assertThat(failed.created()).isAfter(Instant.now().plusSeconds(3000));
        assertThat(tables.rows("d", "t")).hasSize(6);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'sourceUris':['gs://bkt/*/*']                                     | Invalid source URI
            'sourceUris':['gs://b*/a']                                        | Invalid source URI
            'sourceUris':['gs://bkt/a//b']                                    | Invalid source URI
            'sourceUris':['gs://bkt/a#12']                                    | Invalid source URI
            'sourceUris':[]                                                   | either source URIs
            'sourceUris':['gs://bkt/a'],'sourceFormat':'PARQUET'              | does not read Parquet
            'sourceUris':['gs://bkt/a'],'sourceFormat':'JSON'                 | sourceFormat
            'sourceUris':['gs://bkt/a'],'writeDisposition':'APPEND'           | writeDisposition
            'sourceUris':['gs://bkt/a'],'nullMarker':'a','nullMarkers':['b']  | nullMarkers
            'sourceUris':['gs://bkt/a'],'sourceFormat':'AVRO','maxBadRecords':1 | maxBadRecords
            """)
    void refusesABadConfiguration(String members, String text) {
        assertRefused(insert("load", "t", members), 400, text);
    }

    @ParameterizedTest
    @CsvSource({
        "FILES_PER_LOAD, 1, invalid",
        "BYTES_PER_LOAD, 5, invalid",
        "PLAIN_FILE_BYTES, 3, invalid",
        "TEXT_ROW_BYTES, 0, invalid",
        "JOB_SECONDS, -1, timeout",
        "LOADS_PER_PROJECT_PER_DAY, 0, quotaExceeded",
        "TABLE_MODIFICATIONS_PER_DAY, 0, quotaExceeded"
    })
    void failsOverALimit(Limit limit, long value, String reason) {
        google.limits().set(limit, value);
        assertFailed(run("load", "t", SOURCE), reason, "");
        assertThat(tables.tables("d")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"SOURCE_URIS, 400, source URIs", "COLUMNS, 400, fields", "PENDING_JOBS, 403, pending"})
    void isRefusedOverALimit(Limit limit, int status, String text) {
        google.limits().set(limit, 0);
        assertRefused(insert("load", "t", SOURCE), status, text);
    }

    @Test
    void quotasCountFailedJobsAndRefillWithTime() {
        google.clock().stopAt(Instant.now());
        google.limits().set(Limit.LOADS_PER_TABLE_PER_DAY, 7);
        assertFailed(run("load", "t", "'sourceUris':['gs://bkt/none']"), "notFound", "none");
        for (int i = 0; i < 5; i++) {
            assertSucceeded(run("load", "t", SOURCE));
        }
        assertFailed(run("load", "t", SOURCE), "rateLimitExceeded", "table update operations");
        google.clock().advance(Duration.ofSeconds(10));
        tables.deleteTable("d", "t");
        assertFailed(run("load", "t", SOURCE), "quotaExceeded", "loads per table");
        google.clock().advance(Duration.ofDays(1));
        assertSucceeded(run("load", "t", SOURCE));
    }
}
