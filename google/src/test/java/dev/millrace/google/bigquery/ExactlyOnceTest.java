package dev.millrace.google.bigquery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.google.bigquery.rows.SourceFormat;
import dev.millrace.google.bigquery.settings.Destination;
import dev.millrace.google.bigquery.settings.JobPolicy;
import dev.millrace.google.bigquery.settings.Transfer;
import dev.millrace.testkit.google.faults.Fault;
import dev.millrace.testkit.google.faults.Faults;
import dev.millrace.testkit.google.job.RecordedJob;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExactlyOnceTest extends LoadTest {
    private static final String INSERT = "^/bigquery/.*/jobs$";
    private static final String POLL = "/jobs/[^/]+$";
    private static final String UPLOAD = "^/upload/bigquery/";

    // The first insert is the dry run that checks the permission.
    private static final int LOAD = 2;
    private static final int COPY = 3;

    private static final String IDS = ids(60_000);

    @BeforeEach
    void givenAnOldRow() {
        givenTable(ID_ONLY, OLD_ROW);
        mode = Destination.Mode.APPEND;
    }

    private void assertAppendsOnce(Faults.Injection injection) {
        load("id Int64", IDS);
        assertThat(injection.hits()).isOne();
        assertHasJustTheIds("-1\n" + IDS);
    }

    static Stream<Arguments> insertFaults() {
        return Stream.of(
                        Fault.errorAfterAccepting(503),
                        Fault.loseResponse(),
                        Fault.error(503),
                        Fault.dropRequest(),
                        Fault.error(403, "rateLimitExceeded"),
                        Fault.notJson(502),
                        Fault.expireTokens(),
                        Fault.creationTimeAhead(Duration.ofDays(2)))
                .flatMap(fault -> Stream.of(Arguments.of(LOAD, fault), Arguments.of(COPY, fault)));
    }

    @ParameterizedTest
    @MethodSource("insertFaults")
    void anUnsureInsertIsRepeatedUnderItsId(int insert, Fault fault) {
        assertAppendsOnce(google.faults().on("POST", INSERT).nth(insert, fault));
        assertThat(google.bigQuery().jobs()).extracting(RecordedJob::kind).containsExactly("load", "copy");
    }

    @Test
    void aConflictMeansThatTheJobExists() {
        assertAppendsOnce(google.faults().on("POST", INSERT).nth(COPY, Fault.errorAfterAccepting(503)));
        assertThat(google.requests())
                .filteredOn(request -> request.status() == 409)
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"2, backendError", "2, rateLimitExceeded", "3, internalError"})
    void aJobThatFailedForAPassingReasonGetsANewId(int insert, String reason) {
        assertAppendsOnce(google.faults().on("POST", INSERT).nth(insert, Fault.failJob(reason)));
        assertThat(google.bigQuery().jobs())
                .extracting(RecordedJob::id)
                .hasSize(3)
                .doesNotHaveDuplicates();
    }

    @Test
    void theSameCommandAgainLoadsAgain() {
        load("id Int64", "1\n");
        load("id Int64", "1\n");
        assertHasJustTheIds("-1\n1\n1\n");
    }

    static Stream<Fault> pollFaults() {
        return Stream.of(
                Fault.error(500), Fault.notJson(200), Fault.notJson(502), Fault.error(404), Fault.dropMidDownload());
    }

    @ParameterizedTest
    @MethodSource("pollFaults")
    void pollingOutlastsAFault(Fault fault) {
        assertAppendsOnce(google.faults().on("GET", POLL).once(fault));
    }

    static Stream<Arguments> directFaults() {
        return Stream.of(
                Arguments.of(1, Fault.loseResponse()),
                Arguments.of(1, Fault.dropMidUpload()),
                Arguments.of(1, Fault.forgetUpload(410)),
                Arguments.of(1, Fault.errorAfterAccepting(503)),
                Arguments.of(2, Fault.loseResponse()),
                Arguments.of(2, Fault.dropMidUpload()),
                Arguments.of(2, Fault.errorAfterAccepting(503)),
                Arguments.of(2, Fault.error(429)));
    }

    @ParameterizedTest
    @MethodSource("directFaults")
    void aDirectUploadOutlastsAFault(int chunk, Fault fault) {
        direct = true;
        sizes = new Transfer.Sizes(2 * SMALL.chunkBytes(), Long.MAX_VALUE, Long.MAX_VALUE, 1, 1);
        assertAppendsOnce(google.faults().on("PUT", UPLOAD).nth(chunk, fault));
        assertThat(jobs("load")).hasSize(1);
    }

    @Test
    void aSmallDirectLoadIsRepeatedAfterAPassingFailure() {
        direct = true;
        assertAppendsOnce(google.faults().on("POST", UPLOAD).once(Fault.failJob("backendError")));
    }

    static Stream<Arguments> largeDirectFaults() {
        return Stream.of(
                Arguments.of("POST", 1, Fault.failJob("backendError")),
                Arguments.of("PUT", 2, Fault.forgetUpload(410)),
                Arguments.of("PUT", 3, Fault.forgetUpload(404)));
    }

    @ParameterizedTest
    @MethodSource("largeDirectFaults")
    void aDirectLoadOfManyChunksIsRepeatedFromItsCopy(String method, int request, Fault fault) {
        direct = true;
        sizes = new Transfer.Sizes(SMALL.chunkBytes(), Long.MAX_VALUE, Long.MAX_VALUE, 1, 1);
        format = SourceFormat.NEWLINE_DELIMITED_JSON;
        assertAppendsOnce(google.faults().on(method, UPLOAD).nth(request, fault));
    }

    @ParameterizedTest
    @CsvSource({"AVRO,", "NEWLINE_DELIMITED_JSON, GZIP"})
    void aDirectUploadThatIsDamagedOnTheWayChangesNothing(SourceFormat staged, Transfer.Compression packing) {
        direct = true;
        sizes = new Transfer.Sizes(SMALL.chunkBytes(), Long.MAX_VALUE, Long.MAX_VALUE, 1, 1);
        format = staged;
        compression = packing;
        google.faults().on("PUT", UPLOAD).nth(2, Fault.flipUploadedByte());
        assertThat(failure("id Int64", IDS)).contains("invalid");
    }

    @Test
    void aDirectLoadThatFailsEveryTimeChangesNothing() {
        direct = true;
        sizes = SMALL;
        google.faults().on("POST", UPLOAD).always(Fault.failJob("backendError"));
        assertThat(failure("id Int64", IDS)).contains("backendError").doesNotContain("upload_id");
    }

    @ParameterizedTest
    @CsvSource({"2, invalid", "2, quotaExceeded", "3, invalid"})
    void aFailedReplaceLeavesTheOldTableWhole(int insert, String reason) {
        mode = Destination.Mode.REPLACE;
        google.faults().on("POST", INSERT).nth(insert, Fault.failJob(reason));
        assertThat(failure("id Int64", IDS)).contains(reason, "job millrace_");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBadRowAfterManyShardsLeavesNothing(boolean withoutBucket) {
        mode = Destination.Mode.REPLACE;
        direct = withoutBucket;
        sizes = SMALL;
        assertThat(failure("id Int64", ids(300_000) + "banana\n")).contains("line 300001");
    }

    @Test
    void rowsAreCountedBeforeTheTargetChanges() {
        google.faults()
                .on("POST", INSERT)
                .nth(
                        LOAD,
                        Fault.before(() -> google.bigQuery()
                                .addRows(
                                        DATASET,
                                        google.bigQuery().tables(DATASET).getFirst(),
                                        "{\"id\":5}")));
        assertThat(failure("id Int64", "1\n2\n")).endsWith("2 rows were sent, but BigQuery has 3");
    }

    @Test
    void aLoadThatTakesTooLongIsCancelled() {
        policy = new JobPolicy(null, Duration.ofMillis(5), Duration.ofMillis(50), 0, Duration.ofDays(1));
        google.faults().on("POST", INSERT).nth(LOAD, Fault.holdJob());
        assertThat(failure("id Int64", "1\n")).contains("has not finished").doesNotContain("may yet");
        assertThat(google.bigQuery().awaitJobs().getFirst().error()).isPresent();
    }

    @Test
    void aCopyThatIsLostSightOfIsNotCalledAFailure() {
        google.faults()
                .on("POST", INSERT)
                .nth(COPY, Fault.before(() -> google.faults().on("GET", POLL).always(Fault.error(503))));
        assertThatThrownBy(() -> load("id Int64", "1\n"))
                .hasMessageContainingAll("may yet take effect", ":asia-northeast1.millrace_");
    }

    @Test
    void aCancellationDuringTheLoadPublishesNothing() {
        google.faults().on("POST", INSERT).nth(LOAD, Fault.commitAfterCancel());
        google.faults()
                .on("GET", POLL)
                .once(Fault.before(() -> context.cancellation().cancel("stopped")));
        assertThat(failure("id Int64", "1\n")).isEqualTo("stopped");
    }

    @Test
    void aCancellationDuringTheCopyComesTooLate() {
        assertAppendsOnce(google.faults()
                .on("POST", INSERT)
                .nth(COPY, Fault.before(() -> context.cancellation().cancel("stopped"))));
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("too late", jobs("copy").getFirst().id());
    }

    @Test
    void aFailedCleanUpIsAWarning() {
        google.faults().on("DELETE", "\\.avro$").always(Fault.error(403));
        load("id Int64", "1\n");
        assertThat(google.bigQuery().tables(DATASET)).containsExactly("t");
        assertThat(google.bigQuery().rows(DATASET, "t")).hasSize(2);
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("left behind", google.storage().names(BUCKET).getFirst());
    }

    @Test
    void ofTwoJobsThatCreateATableOneFails() {
        table = "fresh";
        mode = Destination.Mode.CREATE;
        google.faults()
                .on("POST", INSERT)
                .nth(COPY, Fault.before(() -> google.bigQuery().createTable(DATASET, table, ID_ONLY, OLD_ROW)));
        assertThatThrownBy(() -> load("id Int64", "1\n")).hasMessageContaining("duplicate");
        assertThat(google.bigQuery().rows(DATASET, table)).containsExactly(OLD_ROW);
    }

    @Test
    void aJobFailsAlsoIfTheOtherHasCreatedTheTableWithoutRows() {
        table = "fresh";
        mode = Destination.Mode.CREATE;
        google.faults()
                .on("POST", INSERT)
                .nth(LOAD, Fault.before(() -> google.bigQuery().createTable(DATASET, table, ID_ONLY)));
        assertThatThrownBy(() -> load("id Int64", "1\n")).hasMessageContaining("made by another process");
        assertThat(google.bigQuery().rows(DATASET, table)).isEmpty();
    }
}
