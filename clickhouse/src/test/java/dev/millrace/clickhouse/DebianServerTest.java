package dev.millrace.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.clickhouse.load.Owner;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.engine.Engine;
import dev.millrace.core.error.ExistsException;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.NullSink;
import dev.millrace.core.job.Plan;
import dev.millrace.core.job.Staged;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.ProcessId;
import dev.millrace.core.state.Journal;
import dev.millrace.testkit.ClickHouseServer;
import dev.millrace.testkit.relay.HttpRelay;
import dev.millrace.testkit.relay.Mishap;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DebianServerTest extends ServerContract {
    private static final String ERROR =
            "Code: 395, e.displayText() = DB::Exception: too late, e.what() = DB::Exception\n";

    @Override
    Gateway.Backend backend() {
        return Gateway.server(ClickHouseServer.shared().port());
    }

    @Override
    String newDatabase() {
        return ClickHouseServer.shared().newDatabase();
    }

    @Override
    String run(String sql) {
        return ClickHouseServer.shared().query(sql);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UInt8          | a Int64                | 300                   | out of range
            UInt8          | a Nullable(UInt8)      | \\N                   | holds a NULL
            Decimal(5, 2)  | a String               | 1.239                 | '1.239'
            Date           | a Date                 | 2106-01-01            | outside 1970-01-01 to 2105-12-31
            DateTime       | a DateTime             | 1969-12-31 23:59:59   | out of range
            DateTime       | a DateTime             | 2106-01-01 00:00:00   | out of range
            DateTime       | a DateTime64(1)        | 2000-01-01 00:00:00.5 | cannot convert column 'a'
            FixedString(2) | a String               | abc                   | too many
            Enum8('x' = 1) | a String               | y                     | cannot convert column 'a'
            LowCardinality(Float64) | a Float64     | -0                    | lose its sign
            UInt8          | a UUID                 | x                     | UUID cannot be converted
            Array(UInt8)   | a String               | x                     | Array(UInt8) is not supported
            UInt8          | A UInt8                | 1                     | did you mean 'a'
            UInt8, b UInt8 | a UInt8                | 1                     | lack the column 'b'
            """)
    void refusesWhatDoesNotFit(String type, String schema, String value, String problem) {
        sql("CREATE TABLE @.t (a " + type + ") ENGINE = MergeTree ORDER BY tuple()");
        assertThatThrownBy(() -> load(schema, value + "\n", WriteMode.APPEND)).hasMessageContaining(problem);
        assertThat(sql("SELECT count() FROM @.t")).isEqualTo("0");
        assertThat(tables()).isEqualTo("t");
    }

    @Test
    void makesTablesOfTheTypesThatItHas() {
        load(
                "a Bool, b Date, c DateTime64(3), d Time",
                "true,2020-01-01,2020-01-01 00:00:01,01:02:03\n",
                WriteMode.CREATE);
        assertThat(sql("SELECT * FROM @.t")).isEqualTo("1\t2020-01-01\t2020-01-01 00:00:01\t01:02:03");
    }

    /// The number of columns is the first byte after the statement, where it reads as a line feed, space or semicolon.
    @ParameterizedTest
    @ValueSource(ints = {10, 32, 59})
    void rowsAreNeverTakenForPartOfTheStatement(int columns) {
        String schema =
                IntStream.range(0, columns).mapToObj(i -> "c" + i + " UInt8").collect(joining(","));
        load(schema, "7,".repeat(columns - 1) + "7\n", WriteMode.CREATE);
        assertThat(sql("SELECT * FROM @.t")).isEqualTo("7\t".repeat(columns).strip());
    }

    @Test
    void repeatedRequestsNeverDoubleRows() {
        gateway.once("^CREATE", Gateway.LOSE_ANSWER);
        gateway.once("^INSERT", Gateway.LOSE_ANSWER);
        gateway.once("^INSERT", Gateway.DROP_REQUEST);
        gateway.once("^INSERT", (body, forward) -> {
            forward.apply(body);
            return new Gateway.Answer(504, "<html>");
        });
        gateway.once("^ALTER", Gateway.LOSE_ANSWER);
        copy(numbers(250_000), sink("t", WriteMode.CREATE));
        assertThat(sql("SELECT count(), uniqExact(id) FROM @.t")).isEqualTo("250000\t250000");
        assertThat(tables()).isEqualTo("t");
    }

    @Test
    void anInsertThatIsDamagedOnTheWayIsCaughtByItsChecksumAndSentAgain() throws IOException {
        try (var relay = new HttpRelay(
                URI.create("http://127.0.0.1:" + ClickHouseServer.shared().port()))) {
            var inserts = new AtomicInteger();
            relay.plan(request -> request.opening().contains("INSERT") && inserts.incrementAndGet() == 1
                    ? Mishap.Wire.DAMAGE_REQUEST
                    : Mishap.NONE);
            Address address = Address.parse(relay.endpoint().getAuthority() + "/" + database + "/t", Map.of());

            copy(numbers(10_000), new ClickHouseSink(address.endpoint(), address.table(), WriteMode.CREATE, List.of()));

            assertThat(inserts).hasValue(2);
        }
        assertThat(sql("SELECT countIf(name = concat('a name of some length ', toString(id))) FROM @.t"))
                .isEqualTo("10000");
    }

    @Test
    void aPublicationThatABusyServerTurnsAwayIsSentAgain() {
        Gateway.Fault busy = (_, _) -> new Gateway.Answer(500, "Code: 202. DB::Exception: Too many queries.");
        gateway.once("^RENAME", busy);
        gateway.once("^RENAME", (_, _) -> new Gateway.Answer(429, "<html>"));
        load(NUMBERS, "1,a\n", WriteMode.CREATE);
        gateway.once("^ALTER TABLE \\S+`t` ", busy);
        load(NUMBERS, "2,b\n", WriteMode.APPEND);

        assertThat(sql("SELECT id FROM @.t ORDER BY id")).isEqualTo("1\n2");
    }

    @Test
    void ofTwoJobsThatCreateATableOneFails() {
        gateway.once("^RENAME", (body, forward) -> {
            load(NUMBERS, "2,b\n", WriteMode.CREATE);
            return forward.apply(body);
        });

        assertThatThrownBy(() -> load(NUMBERS, "1,a\n", WriteMode.CREATE)).isInstanceOf(ExistsException.class);
        assertThat(sql("SELECT * FROM @.t")).isEqualTo("2\tb");
        assertThat(tables()).isEqualTo("t");
    }

    @Test
    void anInsertThatAProxyRepeatsOrThatFailsLateChangesNothing() {
        gateway.once("^INSERT", (body, forward) -> {
            forward.apply(body);
            return forward.apply(body);
        });
        assertThatThrownBy(() -> load(NUMBERS, "1,a\n", WriteMode.CREATE))
                .hasMessageContaining("holds 2 of the 1 rows");
        gateway.once("^INSERT", (_, _) -> new Gateway.Answer(200, ERROR));
        assertThatThrownBy(() -> load(NUMBERS, "1,a\n", WriteMode.CREATE)).hasMessageEndingWith("too late (code 395)");
        assertThat(tables()).isEmpty();
    }

    @Test
    void noticesAViewThatIsAddedDuringTheLoad() {
        load(NUMBERS, "1,a\n", WriteMode.CREATE);
        gateway.once("^INSERT", (body, forward) -> {
            sql("CREATE MATERIALIZED VIEW @.v ENGINE = Memory AS SELECT id FROM @.t");
            return forward.apply(body);
        });
        assertThatThrownBy(() -> load(NUMBERS, "2,b\n", WriteMode.APPEND))
                .hasMessageContaining("changed during the load");
        assertThat(sql("SELECT count() FROM @.t")).isEqualTo("1");
    }

    @Test
    void removesWhatADeadLoadLeftAndSparesLiveOnes() throws Exception {
        load(NUMBERS, "1,a\n", WriteMode.CREATE);
        Process ended = new ProcessBuilder("true").start();
        ended.waitFor();
        Owner here = Owner.of(new TableName(database, "t"), ProcessId.owning(Journal.NONE));
        String dead = new Owner(here.target(), here.machine(), ended.pid(), here.nonce()).table("lane1");
        String elsewhere = new Owner(here.target(), "0".repeat(16), ended.pid(), here.nonce()).table("lane1");
        try (JobContext context = context()) {
            Plan live = Engine.plan(new Job(numbers(3), List.of(), sink("t", WriteMode.APPEND)), context);
            live.write().prepare(context);
            List<Staged> staged = Engine.stage(live, live.write().tasks(), context);
            sql("CREATE TABLE @." + dead + " AS @.t");
            sql("CREATE TABLE @." + elsewhere + " AS @.t");
            load(NUMBERS, "2,b\n", WriteMode.APPEND);
            Engine.commit(live, staged, context);
            live.write().release(context);
        }
        assertThat(sql("SELECT count() FROM @.t")).isEqualTo("5");
        assertThat(tables()).isEqualTo(elsewhere + "\nt");
    }

    @Test
    void aLoadOnAnotherMachineIsDeadOnceItsPulseHasStopped() {
        String target = Owner.of(new TableName(database, "t"), ProcessId.owning(Journal.NONE))
                .target();
        List<String> pulses = new ArrayList<>();
        for (int secondsAgo : List.of(7200, 60)) {
            pulses.add(new Owner(target, "0".repeat(16), secondsAgo, "0".repeat(12)).table("pulse"));
            sql("CREATE TABLE @." + pulses.getLast() + " ENGINE = Memory AS SELECT now() - " + secondsAgo + " AS time");
        }
        Gateway.Fault aged = (body, forward) -> forward.apply(
                Gateway.statement(body).replace("now()", "now() + 7200").getBytes(UTF_8));
        gateway.once("modification_time", aged);
        gateway.once("modification_time", aged);
        load(NUMBERS, "1,a\n", WriteMode.CREATE);
        assertThat(tables()).isEqualTo(pulses.getLast() + "\nt");
    }

    @Test
    void keepsATargetThatAnUnfinishedReplaceHasRenamed() {
        String old = Owner.of(new TableName(database, "t"), ProcessId.owning(Journal.NONE))
                .table("old");
        sql("CREATE TABLE @." + old + " (a UInt8) ENGINE = MergeTree ORDER BY a");
        assertThatThrownBy(() -> load(NUMBERS, "1,a\n", WriteMode.APPEND))
                .hasMessageContaining("rename that table back");
        assertThat(tables()).isEqualTo(old);
    }

    @Test
    void anErrorAfterTheFirstRowsFailsTheRead() {
        sql("CREATE VIEW @.v AS SELECT number, throwIf(number = 1000000) AS x FROM system.numbers");
        assertThatThrownBy(() -> read("v", null)).hasMessageContaining("'throwIf' function is non zero (code 395)");
        assertThat(scratch.resolve("out.csv")).doesNotExist();
    }

    @Test
    void aResultThatIsCutOffFailsTheRead() {
        load(NUMBERS, "1," + "a".repeat(200) + "\n", WriteMode.CREATE);
        String download = "^SELECT.*FORMAT Native";
        gateway.once(
                download,
                (body, forward) -> new Gateway.Answer(200, forward.apply(body).body(), true));
        assertThatThrownBy(() -> read("t", null)).hasMessageContaining("cut off");
        gateway.once(
                download,
                (body, forward) -> new Gateway.Answer(
                        200, Arrays.copyOf(forward.apply(body).body(), 99), false));
        assertThatThrownBy(() -> read("t", null)).hasMessageContaining("cut off");
        gateway.once(download, (body, forward) -> {
            byte[] rows = forward.apply(body).body();
            System.arraycopy(ERROR.getBytes(UTF_8), 0, rows, rows.length - ERROR.length(), ERROR.length());
            return new Gateway.Answer(200, rows, false);
        });
        assertThatThrownBy(() -> read("t", null)).hasMessageEndingWith("too late (code 395)");
    }

    @Test
    void logsInAndNeverShowsAPassword() {
        String place = "127.0.0.1:" + ClickHouseServer.shared().port() + "/" + database + "/t?order_by=name,id";
        Address right = Address.parse("loader@" + place, Map.of("CLICKHOUSE_PASSWORD", ClickHouseServer.PASSWORD));
        copy(numbers(1), new ClickHouseSink(right.endpoint(), right.table(), WriteMode.CREATE, right.orderBy()));
        assertThat(sql("SELECT sorting_key FROM system.tables WHERE database = '@'"))
                .isEqualTo("name, id");
        for (String login : List.of("loader:hunter2@", "loader:hunter2/x@", "loader:1/hunter2/x?y@")) {
            assertThatThrownBy(() ->
                            copy(new ClickHouseProvider().source(login + place.split("\\?")[0], null), new NullSink()))
                    .hasMessageContaining("password")
                    .hasMessageNotContaining("hunter2");
        }
    }
}
