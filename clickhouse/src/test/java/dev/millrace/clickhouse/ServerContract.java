package dev.millrace.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.error.ExistsException;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.type.Schema;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/// What must hold on an old server and on a current one.
abstract class ServerContract extends Loads {
    private static final String PARTITIONED =
            "CREATE TABLE @.t (" + NUMBERS + ") ENGINE = MergeTree PARTITION BY id % 3 ORDER BY id";

    private static final String THREE_PARTITIONS = "1,a\n2,b\n3,c\n4,d\n";
    private static final Gateway.Answer REFUSAL = new Gateway.Answer(500, "Code: 243. DB::Exception: No space.");
    private static final String ATTACH = "^ALTER TABLE \\S+`t` ";

    @Test
    void createsAppendsAndReplaces() {
        load(NUMBERS, "1,a\n", WriteMode.CREATE);
        assertThatThrownBy(() -> load(NUMBERS, "9,z\n", WriteMode.CREATE)).isInstanceOf(ExistsException.class);
        load("name String, id Int64", "a,1\n", WriteMode.APPEND);
        load(NUMBERS, "", WriteMode.APPEND);
        assertThat(sql("SELECT * FROM @.t")).isEqualTo("1\ta\n1\ta");
        load(NUMBERS, "2,b\n", WriteMode.REPLACE);
        assertThat(sql("SELECT * FROM @.t")).isEqualTo("2\tb");
        load(NUMBERS, "", WriteMode.REPLACE);
        assertThat(sql("SELECT count() FROM @.t")).isEqualTo("0");
        assertThat(tables()).isEqualTo("t");
    }

    @Test
    void loadsPartitionsThroughSeveralInsertsAndReadsThemBack() {
        sql(PARTITIONED);
        copy(numbers(250_000), sink("t", WriteMode.APPEND));
        assertThat(gateway.statements)
                .filteredOn(sql -> sql.startsWith("INSERT"))
                .hasSizeGreaterThan(2);
        copy(new ClickHouseSource(endpoint(), new TableName(database, "t"), null), sink("u", WriteMode.CREATE));
        assertThat(sql("SELECT count(), uniqExact(id), "
                        + "countIf(name = concat('a name of some length ', toString(id))) FROM @.u"))
                .isEqualTo("250000\t250000\t250000");
    }

    @Test
    void convertsToTheExactTypesOfATableAndBack() throws IOException {
        sql("""
                CREATE TABLE @.t (a Int8, b UInt64, c Float32, d Decimal(9, 2), e Nullable(Decimal(38, 1)), f Date,
                g DateTime('Asia/Tokyo'), h Nullable(UUID), i Nullable(Enum16('it\\'s\\t' = -300, 'y' = 2)),
                j FixedString(3),
                k LowCardinality(String), l LowCardinality(Nullable(String)), m UInt8 DEFAULT 7, n Nullable(UInt8))
                ENGINE = MergeTree ORDER BY a""");
        String first = "-128,18446744073709551615,0.5,-9999999.99,-9999999999999999999999999999999999999.9,2105-12-31,"
                + "2024-01-02 03:04:05,00112233-4455-6677-8899-aabbccddeeff,it's\t,é,k,l";
        String second = "127,0,-1,0.01,,1970-01-02,2000-01-01 00:00:00,,,abc,k,";
        String text = Stream.of("abcdefghijkl".split(""))
                .map(name -> name + " Nullable(String)")
                .collect(joining(","));
        load(text, first + "\n" + second + "\n", WriteMode.APPEND);
        assertThat(sql("SELECT * FROM @.t ORDER BY a")).isEqualTo("""
                        -128\t18446744073709551615\t0.5\t-9999999.99\t-9999999999999999999999999999999999999.9\t\
                        2105-12-31\t2024-01-02 03:04:05\t00112233-4455-6677-8899-aabbccddeeff\t\
                        it\\'s\\t\té\\0\tk\tl\t7\t\\N
                        127\t0\t-1\t0.01\t\\N\t1970-01-02\t2000-01-01 00:00:00\t\\N\t\\N\tabc\tk\t\\N\t7\t\\N""");
        copy(new ClickHouseSource(endpoint(), new TableName(database, "t"), null), sink("u", WriteMode.CREATE));
        assertThat(sql("SELECT * FROM @.u ORDER BY a")).isEqualTo(sql("SELECT * FROM @.t ORDER BY a"));
        assertThat(read("t", Schema.parse("j String, a Int64"))).containsExactly("abc,127", "é,-128");
    }

    @Test
    void keepsAwkwardNames() throws IOException {
        String table = "a`b'\\; --";
        copy(csv("\"x`y\\\\ é\" UInt8", "1\n"), sink(table, WriteMode.CREATE));
        copy(csv("\"x`y\\\\ é\" UInt8", "2\n"), sink(table, WriteMode.REPLACE));
        assertThat(read(table, null)).containsExactly("2");
    }

    @Test
    void readsOtherTypesAsTheirText() throws IOException {
        sql("CREATE TABLE @.t ENGINE = Memory AS SELECT [1, 2] AS a, ['x'] AS b");
        assertThat(read("t", null)).containsExactly("\"[1,2]\",['x']");
    }

    @Test
    void theLastRowOfAKeyWinsInAReplacingTable() {
        sql("CREATE TABLE @.t (id UInt32, name String) ENGINE = ReplacingMergeTree ORDER BY id % 10");
        for (WriteMode mode : List.of(WriteMode.APPEND, WriteMode.REPLACE)) {
            copy(numbers(250_000), sink("t", mode));
            assertThat(sql("SELECT count(), min(id) FROM @.t FINAL")).isEqualTo("10\t249990");
        }
    }

    @Test
    void aLostAnswerToAnExchangeIsNotRepeated() {
        load(NUMBERS, "1,a\n", WriteMode.CREATE);
        gateway.once("^(RENAME|EXCHANGE)", Gateway.LOSE_ANSWER);
        load(NUMBERS, "2,b\n", WriteMode.REPLACE);
        gateway.once("^(RENAME|EXCHANGE)", (_, _) -> REFUSAL);
        assertThatThrownBy(() -> load(NUMBERS, "3,c\n", WriteMode.REPLACE)).hasMessageContaining("cannot publish");
        assertThat(sql("SELECT * FROM @.t")).isEqualTo("2\tb");
        assertThat(tables()).isEqualTo("t");
    }

    /// The statement seems dropped, and reaches the server only after the one that is sent in its place.
    private void delay(String pattern) {
        var late = new AtomicReference<Runnable>();
        gateway.once(pattern, (body, forward) -> {
            late.set(() -> forward.apply(body));
            return null;
        });
        gateway.once(pattern, (body, forward) -> {
            Gateway.Answer answer = forward.apply(body);
            late.get().run();
            return answer;
        });
    }

    @Test
    void aLastStatementThatIsDroppedIsSentAgainAndDoesNoHarmIfItArrivesLate() {
        delay("^RENAME");
        load(NUMBERS, "1,a\n", WriteMode.CREATE);
        delay("^(RENAME|EXCHANGE)");
        load(NUMBERS, "2,b\n", WriteMode.REPLACE);
        delay(ATTACH);
        load(NUMBERS, "3,c\n", WriteMode.APPEND);

        assertThat(sql("SELECT id FROM @.t ORDER BY id")).isEqualTo("2\n3");
        assertThat(tables()).isEqualTo("t");
    }

    @Test
    void anAppendThatBreaksOffHalfWayAttachesTheRest() {
        sql(PARTITIONED);
        attachOnePartition(null);
        load(NUMBERS, THREE_PARTITIONS, WriteMode.APPEND);

        assertThat(sql("SELECT id FROM @.t ORDER BY id")).isEqualTo("1\n2\n3\n4");
        assertThat(tables()).isEqualTo("t");
    }

    private void attachOnePartition(Gateway.@Nullable Answer answer) {
        gateway.once(ATTACH, (body, forward) -> {
            String one = Gateway.statement(body)
                    .replaceFirst("ATTACH PARTITION (ALL|ID '\\d') (FROM [^,]*).*", "ATTACH PARTITION ID '1' $2");
            assertThat(forward.apply(one.getBytes(UTF_8)).status()).isEqualTo(200);
            return answer;
        });
    }

    @Test
    void anAppendWithoutAnAnswerIsCheckedAndNotRepeated() {
        sql(PARTITIONED);
        gateway.once(ATTACH, Gateway.LOSE_ANSWER);
        gateway.once("^RENAME", Gateway.LOSE_ANSWER);
        load(NUMBERS, THREE_PARTITIONS, WriteMode.APPEND);
        gateway.once(ATTACH, (_, _) -> REFUSAL);
        assertThatThrownBy(() -> load(NUMBERS, THREE_PARTITIONS, WriteMode.APPEND))
                .hasMessageContaining("unchanged");
        assertThat(sql("SELECT count() FROM @.t")).isEqualTo("4");
        assertThat(tables()).isEqualTo("t");
    }

    /// Has the server stop after one partition, in a load whose process then ends.
    private void appendHalf() throws Exception {
        sql(PARTITIONED);
        load(NUMBERS, THREE_PARTITIONS, WriteMode.APPEND);
        attachOnePartition(REFUSAL);
        assertThatThrownBy(() -> load(NUMBERS, THREE_PARTITIONS, WriteMode.APPEND))
                .hasMessageContaining("run the same load again");
        assertThat(sql("SELECT count() FROM @.t")).isEqualTo("6");
        Process ended = new ProcessBuilder("true").start();
        ended.waitFor();
        for (String table : tables().lines().filter(name -> !name.equals("t")).toList()) {
            sql("RENAME TABLE @." + table + " TO @."
                    + table.replace("_" + ProcessHandle.current().pid() + "_", "_" + ended.pid() + "_"));
        }
    }

    @Test
    void aRerunFinishesAnAppendThatStoppedHalfWay() throws Exception {
        appendHalf();
        assertThatThrownBy(() -> load(NUMBERS, THREE_PARTITIONS.replace('d', 'x'), WriteMode.APPEND))
                .hasMessageContaining("stopped half way");
        load(NUMBERS, "4,d\n3,c\n2,b\n1,a\n", WriteMode.APPEND);
        assertThat(sql("SELECT name, count() FROM @.t GROUP BY name ORDER BY name"))
                .isEqualTo("a\t2\nb\t2\nc\t2\nd\t2");
        assertThat(tables()).isEqualTo("t");
    }

    @Test
    void aRerunDoesNotGuessWhereAnotherWriterHasBeen() throws Exception {
        appendHalf();
        sql("INSERT INTO @.t SELECT toUInt32(number * 3), 'other' FROM numbers(5)");
        assertThatThrownBy(() -> load(NUMBERS, THREE_PARTITIONS, WriteMode.APPEND))
                .hasMessageContaining("[0] have changed since");
        assertThat(sql("SELECT count() FROM @.t")).isEqualTo("11");
    }

    @Test
    void asManyRowsOfAnotherWriterAreNotTakenForAnAppendThatWasDropped() {
        sql(PARTITIONED);
        gateway.once(ATTACH, (_, _) -> {
            sql("INSERT INTO @.t SELECT toUInt32(4), 'other'");
            return null;
        });

        assertThatThrownBy(() -> load(NUMBERS, "1,a\n", WriteMode.APPEND)).hasMessageContaining("has not confirmed");
    }

    @Test
    void aReplaceEndsAnUnfinishedAppend() throws Exception {
        appendHalf();
        load(NUMBERS, "1,a\n", WriteMode.REPLACE);
        assertThat(tables()).isEqualTo("t");
    }

    @Test
    void appendsOfTheSameRowsAtOnceAllCount() {
        sql(PARTITIONED);
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            Stream.generate(() -> threads.submit(() -> load(NUMBERS, THREE_PARTITIONS, WriteMode.APPEND)))
                    .limit(4)
                    .toList()
                    .forEach(Futures::await);
        }
        assertThat(sql("SELECT count() FROM @.t")).isEqualTo("16");
    }

    @Test
    void refusesTablesThatCannotBeLoadedWhole() {
        sql(PARTITIONED);
        sql("CREATE MATERIALIZED VIEW @.v ENGINE = Memory AS SELECT id FROM @.t");
        sql("CREATE TABLE @.l (" + NUMBERS + ") ENGINE = Log");
        assertThatThrownBy(() -> load(NUMBERS, "1,a\n", WriteMode.APPEND))
                .hasMessageContaining("materialised views ['v']");
        assertThatThrownBy(() -> copy(numbers(1), sink("l", WriteMode.REPLACE))).hasMessageContaining("engine Log");
        assertThat(gateway.statements).allMatch(sql -> sql.startsWith("SELECT"));
    }
}
