package dev.millrace.google.bigquery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.core.runtime.Meter;
import dev.millrace.google.bigquery.settings.Columns;
import dev.millrace.google.bigquery.settings.Destination;
import dev.millrace.google.bigquery.settings.Layout;
import dev.millrace.testkit.google.faults.Fault;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What becomes of the target's rows, columns and layout, and what is refused before the input is read.
class TargetTest extends LoadTest {
    private static final String BY_DAY = withFields("id INTEGER", "day DATE")
            .replaceFirst(
                    "}$",
                    ", \"timePartitioning\": {\"type\": \"DAY\", \"field\": \"day\"}, \"clustering\": "
                            + "{\"fields\": [\"id\"]}}");
    private static final String FIRST = "{\"id\":1,\"day\":\"2024-01-01\"}";
    private static final String SECOND = "{\"id\":2,\"day\":\"2024-01-02\"}";

    private JsonNode resource() {
        return google.bigQuery().table(DATASET, "t");
    }

    private String refusal(String schema) {
        String message = failure(schema, "1\n");
        assertThat(context.meter().get(Meter.Count.BYTES_READ)).isZero();
        return message;
    }

    private static Columns allowing(Columns.Update update) {
        return new Columns(Map.of(), Map.of(), null, null, false, false, Set.of(update));
    }

    @Test
    void createRefusesATableThatExists() {
        mode = Destination.Mode.CREATE;
        load("id Int64", "1\n");
        assertThat(resource().has("expirationTime")).isFalse();
        assertThat(refusal("id Int64")).endsWith(".ADG_TEST.t already exists; use --mode append or --mode replace");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bigquery.jobs.create",
                "bigquery.tables.create",
                "bigquery.tables.updateData",
                "bigquery.tables.getData",
                "storage.objects.create",
                "storage.objects.get"
            })
    void aMissingPermissionIsFoundFirst(String permission) {
        givenTable(ID_ONLY, OLD_ROW);
        google.permissions().deny(permission);
        assertThat(refusal("id Int64")).contains(permission);
    }

    @Test
    void namesThatBigQueryCannotHaveAreRefused() {
        assertThat(refusal("`a.b` Int64")).contains("'a.b'", "rename it");
        assertThat(refusal("_partitiontime Int64")).contains("reserved");
        assertThat(refusal("id Int64, ID Int64")).contains("'ID'", "'id'");
    }

    @Test
    void anAppendMustFitTheTable() {
        mode = Destination.Mode.APPEND;
        givenTable(withFields("id INTEGER \"mode\": \"REQUIRED\"", "note STRING", "day DATE"), OLD_ROW);
        assertThat(refusal("id Int64, notes String")).endsWith("has no column 'notes'; did you mean 'note'?");
        assertThat(refusal("note String")).contains("the input has no column 'id'");
        assertThat(refusal("id UUID")).contains("cannot be loaded as INTEGER");
        assertThat(refusal("id Int64, day DateTime")).contains("only a part of each timestamp");
        assertThat(failure("id Nullable(Int64)", "\\N\n")).contains("'id'", "REQUIRED");
        warnings.clear();
        load("Note String, id Int8", "x,1\n");
        assertThat(rows()).containsExactlyInAnyOrder(OLD_ROW, "{\"id\":1,\"note\":\"x\"}");
        assertThat(warnings).singleElement().asString().contains("'day'", "NULL");
    }

    @Test
    void columnsAreAddedOrRelaxedOnlyIfAllowed() {
        mode = Destination.Mode.APPEND;
        givenTable(withFields("id INTEGER \"mode\": \"REQUIRED\""), OLD_ROW);
        columns = allowing(Columns.Update.ALLOW_FIELD_ADDITION);
        failure("id Int64, note String", "banana,x\n");
        assertThat(resource().at("/schema/fields")).hasSize(1);
        load("id Int64, note String", "1,x\n");
        columns = allowing(Columns.Update.ALLOW_FIELD_RELAXATION);
        load("id Nullable(Int64), note String", "\\N,y\n");
        assertThat(rows()).containsExactlyInAnyOrder(OLD_ROW, "{\"id\":1,\"note\":\"x\"}", "{\"note\":\"y\"}");
    }

    @Test
    void aReplacementKeepsWhatProtectsAndDescribesAColumn() {
        givenTable(withFields(
                "id INTEGER \"description\": \"kept\", \"policyTags\": {\"names\": [\"secret\"]}", "gone STRING"));
        load("id String", "x\n");
        assertThat(resource().at("/schema/fields")).singleElement().satisfies(field -> {
            assertThat(field.get("type").asText()).isEqualTo("STRING");
            assertThat(field.get("description").asText()).isEqualTo("kept");
            assertThat(field.at("/policyTags/names/0").asText()).isEqualTo("secret");
        });
    }

    @Test
    void aReplacementDoesNotDropRowAccessPolicies() {
        givenTable(ID_ONLY, OLD_ROW);
        google.bigQuery().addRowAccessPolicy(DATASET, "t", "own", "id = 1");
        assertThat(refusal("id Int64")).contains("row access policies");
    }

    @Test
    void aReplacementWarnsIfItMayNotLookForRowAccessPolicies() {
        givenTable(ID_ONLY, OLD_ROW);
        google.permissions().deny("bigquery.rowAccessPolicies.list");
        load("id Int64", "1\n");
        assertThat(warnings).singleElement().asString().contains("drops any", "bigquery.rowAccessPolicies.list");
    }

    @Test
    void onlyARecreationChangesTheLifeOfPartitions() {
        givenTable(BY_DAY.replace("\"DAY\"", "\"DAY\", \"expirationMs\": \"9999999999999\""), FIRST);
        layout = new Layout(new Layout.ByTime(Layout.Unit.DAY, "day", Duration.ofDays(99_999)), List.of("id"), null);
        load("id Int64, day Date", "2,2024-01-02\n");
        assertThat(warnings).singleElement().asString().contains("keeps its own partitioning");

        mode = Destination.Mode.RECREATE;
        layout = new Layout(new Layout.ByTime(Layout.Unit.DAY, "day", null), List.of("id"), null);
        load("id Int64, day Date", "1,2024-01-01\n");
        assertThat(resource().get("timePartitioning").has("expirationMs")).isFalse();
    }

    @Test
    void aRecreationThatFailsAfterTheDeletionSaysSo() {
        givenTable(BY_DAY, FIRST);
        mode = Destination.Mode.RECREATE;
        google.faults().on("POST", "^/bigquery/.*/jobs$").nth(3, Fault.failJob("quotaExceeded"));
        assertThatThrownBy(() -> load("id Int64", "1\n")).hasMessageContaining("has been deleted");
    }

    @Test
    void aReplacementKeepsTheLayoutAndARecreationDoesNot() {
        givenTable(BY_DAY, FIRST);
        layout = new Layout(new Layout.ByRange("id", 0, 100, 10), List.of(), "new");
        load("id Int64, day Date", "2,2024-01-02\n");
        assertThat(resource().at("/timePartitioning/field").asText()).isEqualTo("day");
        assertThat(warnings).singleElement().asString().contains("keeps its own partitioning");

        mode = Destination.Mode.RECREATE;
        failure("id Int64, day Date", "banana,2024-01-01\n");
        load("id Int64, day Date", "1,2024-01-01\n");
        assertThat(rows()).containsExactly(FIRST);
        assertThat(resource().has("timePartitioning")).isFalse();
        assertThat(resource().at("/rangePartitioning/range/interval").asText()).isEqualTo("10");
        assertThat(resource().get("description").asText()).isEqualTo("new");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDecoratorReplacesOnePartition(boolean withoutBucket) {
        direct = withoutBucket;
        givenTable(BY_DAY, FIRST, SECOND);
        table = "t$20240102";
        assertThat(failure("id Int64, day Date", "3,2024-01-03\n")).containsIgnoringCase("partition");
        load("id Int64, day Date", "3,2024-01-02\n");
        assertThat(rows()).containsExactlyInAnyOrder(FIRST, "{\"id\":3,\"day\":\"2024-01-02\"}");
        load("id Int64, day Date", "");
        assertThat(rows()).containsExactly(FIRST);
    }

    @Test
    void aDecoratorPartitionsANewTableAndNeedsPartitionsInAnOldOne() {
        table = "t$202401";
        load("id Int64", "1\n");
        assertThat(google.bigQuery().rows(DATASET, table)).containsExactly("{\"id\":1}");
        assertThat(resource().at("/timePartitioning/type").asText()).isEqualTo("MONTH");
        google.bigQuery().createTable(DATASET, "flat", ID_ONLY, OLD_ROW);
        table = "flat$20240101";
        assertThat(refusal("id Int64")).endsWith("the table has no partitions");
    }

    @Test
    void aDecoratorMustHaveTheTablesUnit() {
        givenTable(BY_DAY, FIRST);
        table = "t$202401";
        assertThat(refusal("id Int64, day Date")).contains("a partition for each DAY");
    }

    @Test
    void rowsAreStagedUnderTheTablesOwnKey() {
        givenTable(ID_ONLY.replaceFirst("}$", ", \"encryptionConfiguration\": {\"kmsKeyName\": \"own\"}}"));
        List<String> keys = new CopyOnWriteArrayList<>();
        google.faults()
                .on("PUT", "/upload/bigquery")
                .once(Fault.before(() -> google.bigQuery()
                        .tables(DATASET)
                        .forEach(name -> keys.add(google.bigQuery()
                                .table(DATASET, name)
                                .at("/encryptionConfiguration/kmsKeyName")
                                .asText()))));
        direct = true;
        load("id Int64", "1\n");
        assertThat(keys).hasSize(3).containsOnly("own");
        assertThat(jobs("copy")
                        .getFirst()
                        .configuration()
                        .at("/destinationEncryptionConfiguration/kmsKeyName")
                        .asText())
                .isEqualTo("own");
    }

    @Test
    void aBackupHasTheRowsThatWereReplaced() {
        backup = "old";
        load("id Int64", "1\n");
        assertThat(google.bigQuery().tables(DATASET)).containsExactly("t");
        load("id Int64", "2\n");
        failure("id Int64", "banana\n");
        assertThat(rows()).containsExactly("{\"id\":2}");
        assertThat(google.bigQuery().rows(DATASET, "old")).containsExactly("{\"id\":1}");
        backup = "t";
        assertThat(refusal("id Int64")).contains("another table");
    }

    @Test
    void aPartitionIsBackedUpAsOne() {
        givenTable(BY_DAY, FIRST, SECOND);
        table = "t$20240102";
        backup = "old$20240102";
        load("id Int64, day Date", "3,2024-01-02\n");
        assertThat(google.bigQuery().rows(DATASET, "old")).containsExactly(SECOND);
    }
}
