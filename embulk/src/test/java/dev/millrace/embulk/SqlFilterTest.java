package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlFilterTest extends FilterTest {
    @BeforeEach
    void writeRows() {
        given("n:long s:string t:timestamp", "4;a,b;2020-01-02T03:04:05.6", "0;c;9999-12-31T00:00:00.0", ";;");
    }

    @Test
    void computesColumnsInEmbulksTypesForTheRowsThatPass() {
        assertThat(rows("""
                        type: sql
                          where: n != 0 AND half > 1
                          select: >
                            s AS name, n / 2 AS half, intDiv(8, n) AS times, toDate(t) AS day, n > 3 AS big,
                            toDecimal64(n, 2) AS price, splitByChar(',', ifNull(s, '')) AS parts
                        """))
                .containsExactly("{'name':'a,b','half':2.0,'times':2,'day':'2020-01-02 00:00:00.000000000 +0000',"
                        + "'big':1,'price':'4.00','parts':['a','b']}");
    }

    @Test
    void timesBeyond2262PassThroughAndNeedFewerDigitsToBeComputedWith() {
        assertThat(work.jobError(config("{type: sql, where: toYear(t) > 3000}")))
                .endsWith("timestamp_precision: 6");
        List<String> last = List.of("{'t':'9999-12-31 00:00:00.000000000 +0000'}");
        assertThat(rows("{type: sql, select: t, where: n = 0}")).isEqualTo(last);
        assertThat(rows("{type: sql, select: t, where: toYear(t) > 3000, timestamp_precision: 6}"))
                .isEqualTo(last);
    }

    @Test
    void aValueThatAnExpressionRefusesFailsTheJob() {
        assertThat(work.jobError(config("{type: sql, select: toInt32(s)}"))).contains("'a,b'");
    }

    @Test
    void anExpressionMayBeAsDeepAsInAQuery() {
        assertThat(rows("{type: sql, where: n = 4, select: n" + " + n".repeat(200) + " AS sum}"))
                .containsExactly("{'sum':804}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select: sum(n)                       | .select: column 1: the aggregate function sum does not work on one
            select: 'n, rank() OVER ()'          | .select: column 4: the window function rank does not work on one
            select: 'arrayJoin([1, 2])'          | .select: column 1: arrayJoin does not work on one row at a time
            where: n IN (SELECT 1)               | .where: column 3: IN with a subquery does not work on one row
            select: DISTINCT n                   | .select: column 1: DISTINCT is not supported
            where: n IN other                    | .where: column 6: IN with a table does not work on one row
            select: rand() AS r, where: r > 1    | .where: column 1: rand cannot stand in both
            select: n, where: m > 1              | .where: column 1: there is no column or alias 'm'
            where: n > 1 ORDER BY n              | .where: column 7: expected the end
            where: s                             | .where: column 1: the condition of WHERE must be a number
            timestamp_precision: 3               | : give 'select', 'where' or both
            """)
    void refusesWhatNeedsOtherRowsOrDoesNotFit(String options, String message) {
        assertThat(fault("{type: sql, " + options + "}")).startsWith(message);
    }
}
