package dev.millrace.sql.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.UsageException;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
    /// The tree as nested calls.
    private static String spelled(Expr expression) {
        return switch (expression) {
            case Expr.Call call ->
                call.function()
                        + (call.parameters().isEmpty() ? "" : spelled(call.parameters()))
                        + (call.distinct() ? "!" : "")
                        + spelled(call.arguments());
            case Expr.Name name -> String.join("/", name.parts());
            case Expr.Whole whole -> whole.value().toString();
            case Expr.Real real -> Double.toString(real.value());
            case Expr.Text text -> Quoting.string(text.value());
            case Expr.Cast cast -> spelled(cast.value()) + ":" + cast.type();
            case Expr.Lambda lambda -> lambda.parameters() + spelled(lambda.body());
            case Expr.Aliased aliased -> aliased.alias() + "=" + spelled(aliased.value());
            default -> expression.getClass().getSimpleName();
        };
    }

    private static String spelled(List<Expr> items) {
        return items.stream().map(ParserTest::spelled).collect(Collectors.joining(" ", "(", ")"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '~', textBlock = """
        1 + 2 * 3 - -4 § minus(plus(1 multiply(2 3)) -4)
        a OR b AND NOT c = d OR e § or(a and(b not(equals(c d))) e)
        a BETWEEN 1 AND 2 AND b § and(and(greaterOrEquals(a 1) lessOrEquals(a 2)) b)
        b NOT BETWEEN 3 AND 4 § or(less(b 3) greater(b 4))
        a || b || c NOT LIKE d IS NULL § isNull(notLike(concat(a b c) d))
        a GLOBAL NOT IN (1, 2) ? x : -y § if(notIn(a tuple(1 2)) x negate(y))
        t.a.1.2[3]::Int8 § arrayElement(tupleElement(tupleElement(t/a 1) 2) 3):Int8
        .5 + 1. + 1e3 + 0xFF + 1_000 § plus(plus(plus(plus(0.5 1.0) 1000.0) 255) 1000)
        f((x, y) -> x + y, [1 AS one]) § f([x, y]plus(x y) array(one=1))
        CASE a WHEN 1 THEN 2 END § caseWithExpression(a 1 2 Null)
        CAST(a, 'Nullable(datetime)') § a:Nullable(DateTime)
        CAST(a AS Array(Enum16('x' = -1))) § a:Array(Enum16('x' = -1))
        d + INTERVAL n DAYS - INTERVAL '2 month' § minus(plus(d toIntervalDay(n)) toIntervalMonth(2))
        interval + date § plus(interval date)
        EXTRACT(day FROM DATE '2020-01-02') § toDayOfMonth(toDate('2020-01-02'))
        quantile(0.5)(DISTINCT a) § quantile(0.5)!(a)
        count(*) FILTER (WHERE a) § countIf(a)
        position('a' IN s) + substring(s FROM 1 FOR 2) § plus(position(s 'a') substring(s 1 2))
        ((SELECT 1) + 2) IN ((SELECT 1) UNION ALL (SELECT 2)) § in(plus(Subquery 2) Subquery)
        'it''s \\x41\\n\\d' /* a /* b */ */ § 'it\\'s A\\n\\\\d'
        `a b`."c" § a b/c
        """)
    void lowersToCalls(String text, String tree) {
        assertThat(spelled(Parser.expression(text))).isEqualTo(tree);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '~', textBlock = """
        SELEC 1 § line 1, column 1: no supported statement starts with 'SELEC'; did you mean 'SELECT'?
        SELECT 1 FROM t GROUP BY a WITH TOTALS § line 1, column 28: WITH TOTALS is not supported
        SELECT 1 UNION SELECT 2 § line 1, column 16: expected ALL or DISTINCT after UNION but found 'SELECT'
        SELECT * FROM s3('u', 'k' 'hush') § line 1, column 27: expected ',' or ')' but found a string
        SELECT 'hush § line 1, column 8: expected an expression but found a quote or comment that is never closed
        SELECT FROM t § line 1, column 8: expected an expression but found 'FROM'
        SELECT 1 FROM a JOIN b § line 1, column 23: expected ON or USING but found the end
        CREATE TABLE t (a Map(String, Int8)) § line 1, column 19: Map is not supported
        CREATE TABLE t (a UInt9) § line 1, column 19: unknown type 'UInt9'; did you mean 'UInt8'?
        SELECT 1e999 § line 1, column 8: 1e999 is too large for Float64
        """)
    void namesAFaultAndItsPlace(String text, String message) {
        assertThatThrownBy(() -> Parser.script(text))
                .isInstanceOf(UsageException.class)
                .hasMessage(message);
    }

    @Test
    void refusesEndlessNesting() {
        assertThatThrownBy(() -> Parser.script("SELECT " + "[".repeat(100_000)))
                .hasMessageContaining("nested more than");
    }

    @Test
    void inlineRowsEndAtAnEmptyLineBeforeAStatement() {
        List<Command> commands =
                Parser.script("INSERT INTO t FORMAT CSV\n1,it's;\n\"a\n\nb\"\n\nINSERT INTO t FORMAT TSV; SELECT\n x");
        assertThat(commands).hasSize(3);
        assertThat(commands.subList(0, 2).stream().map(ParserTest::rowsOf))
                .containsExactly("1,it's;\n\"a\n\nb\"\n", null);
        assertThat(commands.getFirst().text()).isEqualTo("INSERT INTO t FORMAT CSV");
        var last = (Query.Select) ((Statement.Select) commands.getLast().statement()).query();
        assertThat(last.items().getFirst().at()).isEqualTo(new Position(8, 2));
    }

    private static String rowsOf(Command insert) {
        return ((Statement.Rows.Formatted) ((Statement.Insert) insert.statement()).rows()).text();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '~', textBlock = """
        CSV|a|;|SELECT 1;                          § a|                  § 2
        CSV|1;a;|;                                 § 1;a;|               § 1
        CSV|a||;||                                 § a|                  § 1
        ~TSV|a\tb|\t|~                             § ~a\tb|\t|~          § 1
        JSONEachRow {"a":";"} {"a":"b"};|SELECT 1  § {"a":";"} {"a":"b"} § 2
        """)
    void inlineRowsLoseNoRowAndTakeNoStatement(String text, String rows, int statements) {
        List<Command> commands = Parser.script("INSERT INTO t FORMAT " + text.replace('|', '\n'));
        assertThat(rowsOf(commands.getFirst())).isEqualTo(rows.replace('|', '\n'));
        assertThat(commands).hasSize(statements);
    }

    @Test
    void aSemicolonAfterTheLastRowIsNotGuessedAt() {
        assertThatThrownBy(() -> Parser.script("INSERT INTO t FORMAT CSV 1,a;"))
                .hasMessageContaining("a line of its own");
        assertThat(Parser.endsStatement("INSERT INTO t FORMAT CSV\nit's\n;")).isTrue();
        assertThat(Parser.endsStatement("SELECT 'it;")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '~', textBlock = """
        S3('http://h/b/k', 'id', 'hush', 'CSV', 'gzip') § S3('http://h/b/k', 'id', '[HIDDEN]', 'CSV', 'gzip')
        s3('u', 'id', "hush", 'hush', CSV, 'a Int8') § s3('u', 'id', '[HIDDEN]', '[HIDDEN]', CSV, 'a Int8')
        s3('u', NOSIGN, 'CSV', 'a Int8') WHERE a = 'x' § s3('u', NOSIGN, 'CSV', 'a Int8') WHERE a = 'x'
        gcs('u', format='CSV', secret_access_key='hush') § gcs('u', format='CSV', secret_access_key='[HIDDEN]')
        url('u', CSV, 'a Int8', headers('K'='hush')) § url('u', CSV, 'a Int8', headers('K'='[HIDDEN]'))
        url('https://me:hush@h/a?sig=hush&b=1') § url('https://[HIDDEN]@h/a?[HIDDEN]')
        url('https://h/a?hush') § url('https://h/a?[HIDDEN]')
        s3('s3://b/a?.csv') § s3('s3://b/a?.csv')
        s3('http://h:9000/b/a@b.csv') § s3('http://h:9000/b/a@b.csv')
        s3('u', 'CSV', 'id', 'hush') § s3('u', 'CSV', '[HIDDEN]', '[HIDDEN]')
        s3('u', 'hush') § s3('u', '[HIDDEN]')
        s4('u', 'id', 'hush') § s4('u', 'id', '[HIDDEN]')
        file('http://me:hu/sh@h/a?b=hu sh') § file('http://[HIDDEN]@h/a?[HIDDEN]')
        file('a', CSV, 'a Int8', 'zstd') § file('a', CSV, 'a Int8', 'zstd')
        t SETTINGS s3_secret_access_key = 'hush' § t SETTINGS s3_secret_access_key = '[HIDDEN]'
        s3('u', 'id' 'hush', 'CSV') § s3('[HIDDEN]'
        s3('u', 'id', 'hush) § s3('[HIDDEN]'
        t -- s3('u', 'id', 'hush') § t -- s3('[HIDDEN]'
        """)
    void hidesSecrets(String text, String shown) {
        assertThat(Redactor.redact("SELECT * FROM " + text, "CSV"::equals)).isEqualTo("SELECT * FROM " + shown);
    }

    @Test
    void aSlipOfTheQuotesShowsNoSecret() {
        String statement = "SELECT * FROM s3('http://h/b/k', 'id', 'hush/hush+1', 'CSV')";
        for (int quote = statement.indexOf('\''); quote >= 0; quote = statement.indexOf('\'', quote + 1)) {
            String slipped = statement.substring(0, quote) + statement.substring(quote + 1);
            assertThat(Redactor.redact(slipped, "CSV"::equals)).as(slipped).doesNotContain("hush");
            assertThatThrownBy(() -> Parser.script(slipped)).message().doesNotContain("hush");
        }
    }
}
