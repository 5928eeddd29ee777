package dev.millrace.sql.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.MillraceException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.sql.query.QueryOptions.Composites;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Parser;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What a translation promises beside ClickHouse's answers.
class TranslatorTest {
    private static final Engines ENGINES = new Engines();
    private static final List<Relation.Column> FILE = List.of(
            new Relation.Column("n", Types.UINT32, false, false),
            new Relation.Column("d", Types.DATE, false, false),
            new Relation.Column("_file", SqlType.STRING, true, true));

    /// Every table has the columns of [#FILE].
    private static final Relations FILES = new Relations() {
        @Override
        public Relation table(From.Table table) {
            return new Relation(table.name().table(), FILE);
        }

        @Override
        public Relation function(Expr.Call call) {
            throw call.at().error("no functions");
        }
    };

    @AfterAll
    static void close() {
        ENGINES.close();
    }

    private static Translation ofFiles(String sql) {
        return Translator.translate(Parser.query(sql), FILES, Engines.options(null, Composites.LITERAL, false));
    }

    private static Answer insert(String structure, Query query) {
        return ENGINES.run(Translator.translate(
                query, ENGINES, Engines.options(Engines.columns(structure), Composites.LITERAL, false)));
    }

    @Test
    void filtersAndAggregatesColumnsAsTheyAre() {
        assertThat(ofFiles("SELECT max(n), max(d) FROM f WHERE n < 25 AND d >= '1993-01-01'")
                        .sql())
                .contains(
                        "(t1_0 < CAST(25 AS UINTEGER)) AND (t1_1 >= CAST('1993-01-01' AS DATE))",
                        "max(t1_0)",
                        "max(t1_1)")
                .doesNotContain("UTINYINT", "CASE", "FILTER");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        SELECT n FROM f WHERE n > 1 AND _file = 'a' | f (c2 = 'a')
        SELECT n FROM f WHERE _file > 'a' AND _file < 'c' | f ((c2 > 'a') AND (c2 < 'c'))
        SELECT _file AS name FROM f WHERE name = 'a' | f (c2 = 'a')
        SELECT * FROM (SELECT n FROM f WHERE _file = 'a') | f (c2 = 'a')
        SELECT n FROM f WHERE n > 1 OR _file = 'a' | ""
        SELECT n FROM f WHERE _file IN (SELECT 'a') | ""
        SELECT 'a' AS _file FROM f WHERE _file = 'a' | ""
        SELECT 1 FROM f LEFT JOIN g USING n WHERE f._file = 'a' AND g._file = '' | f (c2 = 'a')
        SELECT 1 FROM f RIGHT JOIN g USING n WHERE f._file = '' AND g._file = 'a' | g (c2 = 'a')
        SELECT 1 FROM f FULL JOIN g USING n WHERE f._file = '' | ""
        SELECT 1 FROM f, g WHERE f._file = g._file | ""
        """)
    void filtersObjectsOnlyWhereNoRowIsLost(String sql, String filters) {
        assertThat(ofFiles(sql).objectFilters().entrySet().stream()
                        .map(filter -> filter.getKey().from() + " " + filter.getValue())
                        .collect(Collectors.joining()))
                .isEqualTo(filters);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SELECT n + 1 FROM (SELECT * FROM f) WHERE n > 1 | true
        SELECT n FROM f UNION ALL SELECT n FROM g | true
        SELECT sum(n) FROM (SELECT n FROM f LIMIT 5) | true
        SELECT sum(n) FROM f LIMIT 5 | false
        SELECT n FROM f ORDER BY n LIMIT 5 | false
        SELECT DISTINCT n FROM f | false
        SELECT 1 FROM f, g | false
        """)
    void tellsWhetherRowsKeepTheirOrder(String sql, boolean keeps) {
        assertThat(ofFiles(sql).keepsOrder()).isEqualTo(keeps);
    }

    @Test
    void makesNamesDistinct() {
        assertThat(ofFiles("SELECT n, n, d AS n_1, n FROM f").schema().names())
                .containsExactly("n", "n_2", "n_1", "n_3");
    }

    @Test
    void convertsThousandsOfValues() {
        String rows = IntStream.range(0, 5000)
                .mapToObj(i -> "(" + (i % 2 == 0 ? i : "'" + i + "'") + ", 0.1, "
                        + (i % 3 == 0 ? "NULL" : "'2020-01-02'") + ", [" + i + " + 1])")
                .collect(Collectors.joining(", "));
        Answer answer = insert("a UInt16, b Decimal(5, 2), c Nullable(Date), d Array(Int32)", Engines.values(rows));
        assertThat(answer.names()).containsExactly("a", "b", "c", "d");
        assertThat(answer.rows())
                .hasSize(5000)
                .startsWith(List.of("0", "0.1", Answer.NULL, "[1]"))
                .endsWith(List.of("4999", "0.1", "2020-01-02", "[5000]"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        UInt8 | 300
        UInt8 | -1
        Int32 | 2.5
        Int32 | NULL
        Int32 | CAST(NULL AS Nullable(Int32))
        Int32 | 'x'
        Bool | 2
        Float32 | 16777217
        Float64 | 9007199254740993
        Decimal(5, 2) | 1.239
        Decimal(5, 2) | CAST(1.239 AS Decimal(5, 3))
        Date | '2023-02-30'
        Date | CAST('2023-02-03 10:00:00' AS DateTime)
        DateTime | CAST('2023-02-03 10:00:00.5' AS DateTime64(3))
        FixedString(2) | 'abc'
        Enum8('a' = 1) | 'b'
        Enum8('a' = 1) | 2
        Array(UInt8) | [1, 300]
        Array(UInt8) | [NULL]
        Tuple(UInt8, String) | tuple(1)
        UUID | 1
        """)
    void refusesAnyLossInTheColumnsName(String type, String value) {
        for (Query query : List.of(Engines.values("(1, " + value + ")"), Parser.query("SELECT 1, " + value))) {
            assertThatThrownBy(() -> insert("a UInt8, target " + type, query))
                    .isInstanceOf(MillraceException.class)
                    .hasMessageContaining("cannot convert column 'target'");
        }
    }

    @Test
    void convertsWhatLosesNothing() {
        assertThat(insert(
                                "a UInt8, b Float32, c Decimal(5, 2), d DateTime, e String",
                                Parser.query("SELECT number + 2.0, number, number / 4, toDate('2020-01-02'), "
                                        + "[number] FROM numbers(2)"))
                        .text())
                .isEqualTo("2; 0; 0; 2020-01-02 00:00:00; [0] | 3; 1; 0.25; 2020-01-02 00:00:00; [1]");
        assertThatThrownBy(() -> insert("a UInt8", Parser.query("SELECT 1, 2")))
                .hasMessageContaining("gives 2 columns, and the table takes 1");
    }

    @Test
    void spellsCompositesAsJson() {
        Translation translation = Translator.translate(
                Parser.query("SELECT [(1, 'a\"\\n', [toDate('2020-01-02'), NULL], true, nan, 1.5)], []"),
                ENGINES,
                Engines.options(null, Composites.JSON, false));
        assertThat(translation.schema().field(0).type()).isEqualTo(DataType.JSON);
        assertThat(ENGINES.run(translation).text())
                .isEqualTo("[[1,\"a\\\"\\n\",[\"2020-01-02\",null],true,\"nan\",1.5]]; []");
    }

    @Test
    void usesTheSessionsZoneAndSymbols() {
        var options = new QueryOptions(
                null,
                Composites.LITERAL,
                false,
                ZoneId.of("Asia/Tokyo"),
                "default",
                (address, line) -> (line ? "line " : "method ") + address);
        Query query = Parser.query(
                "SELECT CAST(54000 AS DateTime) AS t, CAST(t AS Date), t = '1970-01-02 00:00:00', arrayMap(x -> "
                        + "addressToSymbol(x), [7]), addressToLine(8)");
        assertThat(ENGINES.run(Translator.translate(query, ENGINES, options)).text())
                .isEqualTo("1970-01-02 00:00:00; 1970-01-02; 1; ['method 7']; line 8");
    }

    @Test
    void keepsNestedCallsFromGrowingExponentially() {
        assertThat(ENGINES.run("SELECT " + "sqrt(".repeat(40) + "number" + ")".repeat(40) + " FROM numbers(2)")
                        .text())
                .isEqualTo("0 | 1");
    }

    @Test
    void refusesQueriesBeyondItsLimits() {
        String doubling = IntStream.range(0, 40)
                .mapToObj(i -> ", a" + i + " + a" + i + " AS a" + (i + 1))
                .collect(Collectors.joining());
        assertThatThrownBy(() -> ofFiles("WITH n AS a0" + doubling + " SELECT a40 FROM f"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("parts");
        assertThatThrownBy(() -> ofFiles("SELECT n" + " + n".repeat(20_000) + " FROM f"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("levels deep");
    }
}
