package dev.millrace.sql.duck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.file.Locations;
import dev.millrace.core.file.NamedDecoding;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Location;
import dev.millrace.core.type.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DuckScanTest extends DatabaseFixture {
    static ReadPlan csv(Path directory, String text, String schema, JobContext context) throws IOException {
        Location file = Locations.parse(
                Files.writeString(directory.resolve("in.csv"), text).toString());
        FileType type = FileType.parse("CSV");
        var decoding = new NamedDecoding(type, type, type, ReadOptions.of(Schema.parse(schema)), List.of());
        return new FileSource(file.store(), new Glob(file.key()), decoding).plan(context);
    }

    @Test
    void onlyTheColumnsInUseAreAskedFor() {
        Schema schema = Schema.parse("a Float64, b Int64, c Int64, d Float64");
        var plan = new Slices(schema, 3, _ -> {
            var batch = new Batch(schema);
            batch.reset(10);
            Arrays.fill(((LongColumn) batch.column(2)).values(), 7);
            Arrays.fill(((DoubleColumn) batch.column(3)).values(), 0.5);
            return batch;
        });
        Scan scan = database.scan(plan);
        assertThat(row("SELECT max(c3), max(c0) FROM " + scan.from() + " WHERE c2 = 7"))
                .containsExactly(0.5, 0.0);
        assertThat(row("SELECT count(*) FROM " + scan.from())).containsExactly(30L);
        assertThat(plan.projections).containsExactly(List.of(0, 2, 3), List.of(1));
        assertThat(scan.rowsRead()).isEqualTo(60);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyThreadParses(boolean keepOrder) {
        var together = new CountDownLatch(RESOURCES.threads());
        var plan = new Slices(Slices.NUMBER, 100, slice -> {
            together.countDown();
            for (int wait = 0; wait < 1000 && together.getCount() > 0; wait++) {
                pause(10);
            }
            return Slices.numbersFrom(slice * 10L, 10);
        });
        Source sum = query("SELECT sum(c0)::BIGINT FROM " + database.scan(plan).from(), "n Int64", keepOrder);
        assertThat(Slices.rows(sum, context)).containsExactly(List.of(499_500L));
        assertThat(plan.readers).hasSize(RESOURCES.threads());
    }

    @Test
    void rowsKeepTheirOrderThoughSlicesFinishOutOfOrder() {
        var plan = new Slices(Slices.NUMBER, 200, slice -> {
            pause(new Random(slice * 7919L).nextInt(3));
            return Slices.numbersFrom(slice * 3000L, 3000);
        });
        var next = new AtomicLong();
        Source thirds =
                query("SELECT c0 // 3 FROM " + database.scan(plan).from() + " WHERE c0 % 3 = 0", "n Int64", true);
        Slices.read(
                thirds,
                context,
                batch -> assertThat(Arrays.copyOf(((LongColumn) batch.column(0)).values(), batch.rows()))
                        .isEqualTo(LongStream.generate(next::getAndIncrement)
                                .limit(batch.rows())
                                .toArray()));
        assertThat(next).hasValue(200_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void limitStopsTheReading(boolean keepOrder) {
        Slices plan = Slices.numbers(Integer.MAX_VALUE, 1000);
        Source few = query("FROM " + database.scan(plan).from() + " LIMIT 2 OFFSET 1500", "n Int64", keepOrder);
        assertThat(Slices.rows(few, context)).containsExactly(List.of(1500L), List.of(1501L));
        assertThat(plan.claimed).hasValueLessThan(30);
        assertThat(plan.open).hasValue(0);
    }

    @Test
    void limitIsNotHeldUpOrFailedByWhatComesAfterIt() {
        var plan = new Slices(Slices.NUMBER, 10, slice -> {
            if (slice == 3) {
                throw new JobException("too far");
            }
            return Slices.numbersFrom(slice, 2048);
        });
        assertThat(discard(query("FROM " + database.scan(plan).from() + " LIMIT 5", "n Int64", true))
                        .rowsWritten())
                .isEqualTo(5);

        Slices silent = Slices.numbers(10, 2048);
        silent.onClaim = slice -> {
            if (slice == 2) {
                hang();
            }
        };
        assertThat(Slices.rows(query("FROM " + database.scan(silent).from() + " LIMIT 5", "n Int64", true), context))
                .hasSize(5);
    }

    @Test
    void aScanIsReadSeveralTimesButAPipeIsNot() {
        Slices plan = Slices.numbers(5, 1000);
        String from = database.scan(plan).from();
        String join = "SELECT count(*) FROM " + from + " a JOIN " + from + " b ON a.c0 = b.c0 + 1";
        assertThat(row(join)).containsExactly(4999L);

        plan.inputs = List.of(new Input("standard input", -1, ""));
        assertThat(row("SELECT count(*) FROM " + from)).containsExactly(5000L);
        assertThatThrownBy(() -> row(join))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("standard input twice");
        assertThat(plan.open).hasValue(0);
    }

    @Test
    void thePlanCanBeReplacedUntilTheScanIsClosed() {
        Scan scan = database.scan(Slices.numbers(5, 10));
        String count = "SELECT count(*) FROM " + scan.from();
        scan.replace(Slices.numbers(0, 10));
        assertThat(row(count)).containsExactly(0L);
        assertThatThrownBy(() -> scan.replace(new Slices(Schema.parse("n Int8"), 0, _ -> null)))
                .isInstanceOf(IllegalArgumentException.class);
        scan.close();
        assertThatThrownBy(() -> row(count)).isInstanceOf(IllegalStateException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theFirstBadRecordIsReportedWithItsLine(boolean keepOrder, @TempDir Path directory) throws IOException {
        try (var small = new JobContext(RESOURCES.withSliceBytes(64), Log.NONE)) {
            String text = "1\n".repeat(5000) + "300\n" + "x\n".repeat(5000);
            String sql = "SELECT max(c0) FROM "
                    + database.scan(csv(directory, text, "n UInt8", small)).from();
            for (int round = 0; round < 10; round++) {
                assertThatThrownBy(() -> database.execute(sql, small, keepOrder))
                        .isInstanceOfSatisfying(
                                BadRecordException.class,
                                e -> assertThat(e.position().line()).isEqualTo(5001));
            }
        }
    }

    @Test
    void aFailureArrivesAsItIsWhileAnotherThreadWaitsForInput() {
        var failure = new StackOverflowError();
        var plan = new Slices(Slices.NUMBER, 10, _ -> {
            pause(50);
            throw failure;
        });
        plan.onClaim = slice -> {
            if (slice > 0) {
                hang();
            }
        };
        assertThatThrownBy(
                        () -> row("SELECT max(c0) FROM " + database.scan(plan).from()))
                .isSameAs(failure);
        assertThat(plan.open).hasValue(0);
        assertThat(row("SELECT 1")).containsExactly(1L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void cancellationEndsAWaitForInput(boolean keepOrder) {
        Slices plan = Slices.numbers(10, 10);
        plan.onClaim = _ -> {
            CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS)
                    .execute(() -> context.cancellation().cancel("enough"));
            hang();
        };
        assertThatThrownBy(() -> discard(
                        query("SELECT max(c0) FROM " + database.scan(plan).from(), "n Int64", keepOrder)))
                .hasMessage("enough");
        assertThat(plan.open).hasValue(0);
    }

    @Test
    void oneQueryCanScanAnother() {
        ReadPlan inner = query(
                        "FROM " + database.scan(Slices.numbers(300, 1000)).from(), "n Int64", true)
                .plan(context);
        assertThat(row("SELECT count(DISTINCT c0) FROM " + database.scan(inner).from()))
                .containsExactly(300_000L);
    }

    @Test
    void aSlowInputIsTheBottleneckRatherThanTheQuery() {
        Slices plan = Slices.numbers(50, 10);
        plan.onClaim = _ -> pause(10);
        Source max = query("SELECT max(c0) FROM " + database.scan(plan).from(), "n Int64", false);
        assertThat(discard(max).bottleneck()).isEqualTo(Stage.READ);
    }
}
