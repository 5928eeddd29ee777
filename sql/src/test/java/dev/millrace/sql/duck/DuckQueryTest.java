package dev.millrace.sql.duck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.type.DataType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DuckQueryTest extends DatabaseFixture {
    private static final String ENDLESS = "range(1000000000000000) t(n)";

    @Test
    void statementsReportTheirChangesAndShareATransaction() {
        assertThat(database.execute("CREATE TABLE t (n BIGINT); INSERT INTO t FROM range(5)", context))
                .isEqualTo(5);
        database.execute("BEGIN", context);
        assertThat(database.execute("DELETE FROM t WHERE n < 2", context)).isEqualTo(2);
        database.execute("ROLLBACK", context);
        assertThat(row("SELECT count(*) FROM t")).containsExactly(5L);
    }

    @Test
    void aResultMustBeWhatWasPromised() {
        assertThatThrownBy(() -> discard(query("SELECT 1::INT", "n Int64", false)))
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("column 'n' is INTEGER, not BIGINT");
        assertThatThrownBy(() -> discard(query("SELECT 1.5", "n Decimal(3, 2)", false)))
                .hasMessageContaining("DECIMAL(2,1)");
        assertThatThrownBy(() -> discard(query("SELECT [1]", "n String", false)))
                .isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> discard(query("SELECT n, n FROM " + ENDLESS, "n Int64", false)))
                .hasMessageContaining("2 columns");
        assertThatThrownBy(() -> discard(query("SELECT nullif(n, 500000) FROM " + ENDLESS, "n Int64", false)))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("NULL");
        assertThatThrownBy(() -> discard(query("SELECT DATE '9999-12-31' + 1", "d Date", false)))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("9999");
        assertThatThrownBy(() -> discard(query("SELECT 'infinity'::TIMESTAMP", "d DateTime", false)))
                .isInstanceOf(JobException.class);
        assertThat(Slices.rows(query("FROM range(0)", "n Int64", false), context))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT error('Binder Error: it''s wrong')                          | Binder Error: it's wrong
            SELECT error(concat('a', chr(10), 'b'))                            | a\\nb
            SELECT if(range < 900000, range, error('late')) FROM range(999999) | late
            SELECT 'secret' AS s, 'x'::BIGINT                                  | Could not convert string 'x' to INT64
            SELECT 'secret' FROM FROM                                          | syntax error at or near "FROM"
            """)
    void errorsAreOneLineWithoutTheSql(String sql, String message) {
        assertThatThrownBy(() -> row(sql)).isInstanceOf(JobException.class).hasMessage(message);
    }

    @Test
    void anErrorInMidStreamIsNotTheEndOfTheRows() {
        Source failing = query("SELECT if(n < 3000000, n, error('late')) FROM " + ENDLESS, "n Int64", false);
        assertThatThrownBy(() -> discard(failing))
                .isInstanceOf(JobException.class)
                .hasMessage("late");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n", "max(n)"})
    void cancellationStopsAQueryAtAnyMoment(String column) {
        for (int micros = 0; micros < 30_000; micros = 2 * micros + 50) {
            try (var doomed = new JobContext(RESOURCES, Log.NONE)) {
                CompletableFuture.delayedExecutor(micros, TimeUnit.MICROSECONDS)
                        .execute(() -> doomed.cancellation().cancel("enough"));
                Source endless = query("SELECT " + column + " FROM " + ENDLESS, "n Int64", false);
                assertThatThrownBy(() -> Slices.read(endless, doomed, _ -> {}))
                        .isInstanceOf(JobException.class)
                        .hasMessage("enough");
            }
            assertThat(row("SELECT 1")).containsExactly(1L);
        }
    }

    @Test
    void aCancelledInsertLeavesNothing() {
        database.execute("CREATE TABLE t (n BIGINT)", context);
        try (var doomed = new JobContext(RESOURCES, Log.NONE)) {
            Slices plan = Slices.numbers(Integer.MAX_VALUE, 2000);
            plan.onClaim = slice -> {
                if (slice == 200) {
                    doomed.cancellation().cancel("enough");
                }
            };
            assertThatThrownBy(() -> database.execute(
                            "INSERT INTO t FROM " + database.scan(plan).from(), doomed))
                    .hasMessage("enough");
        }
        assertThat(row("SELECT count(*) FROM t")).containsExactly(0L);
    }

    @Test
    void anUnreadResultHoldsTheQueryBackUntilTheDatabaseIsClosed() {
        Slices plan = Slices.numbers(Integer.MAX_VALUE, 2000);
        try (Feed feed = query("FROM " + database.scan(plan).from(), "n Int64", true)
                .plan(context)
                .open(0, 1, context)) {
            assertThat(feed.newCursor().claim()).isTrue();
            pause(200);
            assertThat(plan.claimed).hasValueLessThan(500);
            database.close();
            assertThat(plan.open).hasValue(0);
        }
    }

    @Test
    void aSortLargerThanMemorySpills() {
        try (var tight = new JobContext(RESOURCES.withThreads(2).withMemoryBytes(64 << 20), Log.NONE)) {
            String sql = "SELECT c0, repeat('x', 40) || c0 FROM "
                    + database.scan(Slices.numbers(1000, 2000)).from() + " ORDER BY -c0";
            var left = new AtomicLong(2_000_000);
            Slices.read(
                    query(sql, "n Int64, s String", false),
                    tight,
                    batch -> assertThat(((LongColumn) batch.column(0)).values()[0])
                            .isEqualTo(left.getAndAdd(-batch.rows()) - 1));
            assertThat(left).hasValue(0);
            assertThat(database.rows("SELECT current_setting('threads'), current_setting('memory_limit')", tight))
                    .containsExactly(List.of(2L, "64.0 MiB"));
            assertThatThrownBy(() -> database.execute("SELECT len(list(n)) FROM " + ENDLESS, tight))
                    .isInstanceOf(JobException.class)
                    .hasMessageContaining("--memory");
        }
    }

    @Test
    void theDeepestExpressionFitsTheStack() {
        assertThat(row("SELECT " + "abs(".repeat(900) + "range" + ")".repeat(900) + " FROM range(1)"))
                .containsExactly(0L);
    }

    @Test
    void functionsTreatNullsAsDeclared() {
        List<DataType> two = List.of(DataType.INT64, DataType.INT64);
        database.register(new JavaFunction(
                "quotient", two, DataType.INT64, JavaFunction.Nulls.PROPAGATE, () -> DuckQueryTest::divide));
        database.register(new JavaFunction(
                "missing",
                List.of(DataType.INT64),
                DataType.BOOL,
                JavaFunction.Nulls.HANDLE,
                () -> (arguments, result) -> {
                    for (int row = 0; row < arguments.rows(); row++) {
                        ((LongColumn) result).values()[row] =
                                arguments.column(0).isNull(row) ? 1 : 0;
                    }
                }));
        String pairs = "(SELECT nullif(range % 100, 7) a, nullif(range % 11, 3) b FROM range(10000))";
        assertThat(row("SELECT count(*) FROM " + pairs
                        + " WHERE quotient(a, b) IS NOT DISTINCT FROM a // nullif(b, 0) AND missing(a) = (a IS NULL)"))
                .containsExactly(10_000L);
        assertThat(row("SELECT quotient(NULL, 1), quotient(1, 0) IS NULL, missing(NULL), "
                        + "list_transform([4, NULL], lambda x: quotient(x, 2))::VARCHAR"))
                .containsExactly(null, true, true, "[2, NULL]");
    }

    @Test
    void functionsAreOverloadedAndThrow() {
        var refusal = new UsageException("no");
        for (int round = 0; round < 2; round++) {
            database.register(new JavaFunction(
                    "pick", List.of(DataType.STRING), DataType.INT64, JavaFunction.Nulls.PROPAGATE, () -> (_, _) -> {
                        throw refusal;
                    }));
            database.register(new JavaFunction(
                    "pick",
                    List.of(DataType.INT64, DataType.INT64),
                    DataType.INT64,
                    JavaFunction.Nulls.PROPAGATE,
                    () -> DuckQueryTest::divide));
            assertThat(row("SELECT pick(6, 2), if(range = 0, 0, pick('never')) FROM range(1)"))
                    .containsExactly(3L, 0L);
            assertThatThrownBy(() -> row("SELECT pick('a')")).isSameAs(refusal);
            assertThatThrownBy(() -> row("SELECT max(pick(range::VARCHAR)) FROM range(10)"))
                    .isSameAs(refusal);
        }
    }

    private static void divide(Batch arguments, Column result) {
        for (int row = 0; row < arguments.rows(); row++) {
            long divisor = ((LongColumn) arguments.column(1)).values()[row];
            if (divisor == 0) {
                result.setNull(row);
            } else {
                ((LongColumn) result).values()[row] = ((LongColumn) arguments.column(0)).values()[row] / divisor;
            }
        }
    }
}
