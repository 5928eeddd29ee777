package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.engine.Engine;
import dev.millrace.core.engine.Receipt;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Plan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.runtime.Stage;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RandomInputTest extends WorkspaceTest {
    private static final String TO_CSV = """
            out: {type: file, path_prefix: $DIR/out/rows, sequence_format: '', file_ext: '',
              formatter: {type: csv, header_line: false, default_timestamp_format: '%s.%N'}}
            """;

    private List<String> column(int index) {
        return work.text("out/rows").lines().map(line -> line.split(",")[index]).toList();
    }

    @Test
    void makesEachKindOfValueInEveryTask() {
        work.run("in: {type: random, rows: 1500, threads: 2, schema: {k: primary_key, i: integer, "
                + "f: float, s: string, t: string, d: date, b: boolean}}\n"
                + TO_CSV);

        assertThat(column(0))
                .isEqualTo(IntStream.range(0, 3000)
                        .mapToObj(row -> "" + row % 1500)
                        .toList());
        for (int index : List.of(1, 2)) {
            var numbers =
                    column(index).stream().mapToDouble(Double::parseDouble).summaryStatistics();
            assertThat(numbers.getMin()).isBetween(0.0, 200.0);
            assertThat(numbers.getMax()).isStrictlyBetween(9800.0, 10_000.0);
        }
        assertThat(Stream.concat(column(3).stream(), column(4).stream()).collect(Collectors.toSet()))
                .hasSize(6000)
                .allSatisfy(text -> assertThat(text)
                        .hasSize(43)
                        .isEqualTo(Base64.getUrlEncoder()
                                .withoutPadding()
                                .encodeToString(Base64.getUrlDecoder().decode(text))));
        assertThat(column(5))
                .allSatisfy(text -> assertThat(Double.parseDouble(text))
                        .isBetween(0.0, (double) Instant.now().getEpochSecond()));
        assertThat(Set.copyOf(column(6))).containsExactlyInAnyOrder("true", "false");
    }

    @ParameterizedTest
    @CsvSource({"'', 5000", "rows: 0, 0", "'rows: 1_000, threads: 3', 3000"})
    void announcesItsRows(String options, long rows) {
        Job job = work.load("in: {type: random, schema: {a: long, b: double}, " + options + "}\nout: {type: null}")
                .job();
        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            Receipt receipt = Engine.run(job, context);
            assertThat(context.meter().get(Meter.Count.ROWS_EXPECTED))
                    .isEqualTo(receipt.rowsWritten())
                    .isEqualTo(rows);
            assertThat(receipt.stages()).anyMatch(time -> time.stage() == Stage.GENERATE);
        }
    }

    @Test
    void aPlanMakesTheSameRowsOnAnyNumberOfWorkers() {
        Job job = work.load("in: {type: random, rows: 2000, schema: {s: string, d: date}}\n" + TO_CSV)
                .job();
        Resources resources = Resources.defaults().withSliceBytes(4096);
        try (var one = new JobContext(resources.withThreads(1), Log.NONE);
                var three = new JobContext(resources.withThreads(3), Log.NONE)) {
            Plan plan = Engine.plan(job, one);
            Engine.commit(plan, Engine.stage(plan, plan.write().tasks(), one), one);
            String first = work.text("out/rows");
            Engine.commit(plan, Engine.stage(plan, plan.write().tasks(), three), three);
            assertThat(work.text("out/rows")).hasLineCount(2000).isEqualTo(first);
        }
    }

    @Test
    void refusesBadSchemas() {
        assertThat(work.configError("in: {type: random, schema: {a: intger}}"))
                .contains("in.schema.a", "did you mean 'integer'?");
        assertThat(work.configError("in: {type: random, schema: {}}")).contains("in.schema: a table has at least one");
    }
}
