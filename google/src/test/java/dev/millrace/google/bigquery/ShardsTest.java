package dev.millrace.google.bigquery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.engine.Receipt;
import dev.millrace.core.runtime.Phases;
import dev.millrace.google.bigquery.rows.SourceFormat;
import dev.millrace.google.bigquery.settings.Transfer;
import dev.millrace.testkit.google.job.RecordedJob;
import dev.millrace.testkit.google.settings.Limit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShardsTest extends LoadTest {
    private static final String MANY = ids(200_000);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void twelveTinyFilesMakeOneJob(boolean withoutBucket) {
        direct = withoutBucket;
        Receipt receipt = load(
                "id Int64", IntStream.range(0, 12).mapToObj(id -> id + "\n").toArray(String[]::new));
        assertThat(rows()).hasSize(12);
        assertThat(jobs("load")).hasSize(1);
        assertThat(receipt.shards()).isOne();
        assertThat(receipt.bytesWritten()).isEqualTo(jobs("load").getFirst().sourceBytes());
        assertThat(receipt.phases().seconds()).containsOnlyKeys(Phases.Phase.values());
    }

    @Test
    void oneJobTakesAllShardsAndNoneIsLarge() {
        compression = Transfer.Compression.GZIP;
        sizes = new Transfer.Sizes(SMALL.chunkBytes(), 0, 0, 10_000, 1_200);
        load("id Int64", MANY);
        assertHasJustTheIds(MANY);
        assertThat(jobs("load")).singleElement().satisfies(job -> {
            assertThat(job.sourceFiles())
                    .hasSizeGreaterThan(5)
                    .allMatch(uri -> uri.matches("gs://staging/loads/\\w+\\.ndjson\\.gz"));
            assertThat(job.largestSplitUnit()).isLessThan(sizes.chunkBytes() * 5L / 4);
        });
    }

    @Test
    void replacingWithMoreShardsThanOneJobTakesKeepsThemAll() {
        givenTable(ID_ONLY, OLD_ROW);
        sizes = SMALL;
        google.limits().set(Limit.SOURCE_URIS, SMALL.shardsPerLoad());
        load("id Int64", MANY);
        assertHasJustTheIds(MANY);
        assertThat(jobs("load")).hasSizeGreaterThan(1);
    }

    @Test
    void directShardsAreGatheredAndPublishedAtOnce() {
        givenTable(ID_ONLY, OLD_ROW);
        direct = true;
        sizes = SMALL;
        format = SourceFormat.NEWLINE_DELIMITED_JSON;
        google.limits().set(Limit.COPY_SOURCES, SMALL.tablesPerCopy());
        google.limits().set(Limit.TABLE_OPERATIONS_PER_10_SECONDS, 6); // So few sources take four copies.
        load("id Int64", MANY);
        assertHasJustTheIds(MANY);
        assertThat(jobs("load")).hasSizeGreaterThan(5);
        assertThat(google.bigQuery().jobs())
                .filteredOn(job -> job.configuration()
                        .at("/destinationTable/tableId")
                        .asText()
                        .equals("t"))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aDirectUploadOfExactlySomeChunksIsNotLost(int chunks) {
        direct = true;
        sizes = SMALL;
        format = SourceFormat.CSV;
        String ids = IntStream.range(0, chunks * SMALL.chunkBytes() / 8)
                .mapToObj(id -> 1_000_000 + id + "\n")
                .collect(Collectors.joining());
        load("id Int64", ids);
        assertThat(jobs("load"))
                .extracting(RecordedJob::sourceBytes)
                .containsExactly((long) chunks * SMALL.chunkBytes());
        assertHasJustTheIds(ids);
    }

    @ParameterizedTest
    @CsvSource({"true, CSV", "true, AVRO", "false, NEWLINE_DELIMITED_JSON"})
    void anEmptyInputEmptiesOrMakesTheTable(boolean withoutBucket, SourceFormat staged) {
        direct = withoutBucket;
        format = staged;
        givenTable(ID_ONLY, OLD_ROW);
        load("id Int64", "");
        assertThat(rows()).isEmpty();
        table = "fresh";
        load("id Int64", "");
        assertThat(google.bigQuery().tables(DATASET)).containsExactly("fresh", "t");
    }

    @ParameterizedTest
    @CsvSource({
        "id, , , AVRO, .avro",
        "id, , NONE, AVRO, .avro",
        "id, , GZIP, NEWLINE_DELIMITED_JSON, .ndjson.gz",
        "番号, , , NEWLINE_DELIMITED_JSON, .ndjson.gz",
        "order id, , NONE, NEWLINE_DELIMITED_JSON, .ndjson",
        "id, NEWLINE_DELIMITED_JSON, , NEWLINE_DELIMITED_JSON, .ndjson",
        "番号, CSV, GZIP, CSV, .csv.gz"
    })
    void choosesTheFormat(
            String column, SourceFormat named, Transfer.Compression asked, String staged, String extension) {
        format = named;
        compression = asked;
        load("`" + column + "` Int64", "1\n");
        assertThat(rows()).containsExactly("{\"" + column + "\":1}");
        assertThat(jobs("load").getFirst().configuration().get("sourceFormat").asText())
                .isEqualTo(staged);
        assertThat(jobs("load").getFirst().sourceFiles().getFirst()).endsWith(extension);
    }

    @Test
    void avroIsCompressedUnlessTheUserSaysOtherwise() {
        String rows = "the same text\n".repeat(10_000);
        long compressed = load("s String", rows).bytesWritten();
        compression = Transfer.Compression.NONE;
        assertThat(load("s String", rows).bytesWritten()).isGreaterThan(10 * compressed);
    }
}
