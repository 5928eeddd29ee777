package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.engine.Receipt;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowFilterTest extends FilterTest {
    @BeforeEach
    void writeRows() {
        given(
                "id:long n:long d:double s:string b:boolean t:timestamp odd-name:json",
                "1;9007199254740993;1.5;apple;true;2020-01-02T03:04:05.000000001;{}",
                "2;-2;NaN;it's 日本;false;9999-12-31T00:00:00.0;",
                "3;;;;;;",
                "4;9007199254740992;-2;a\\d 42;true;1969-12-31T23:59:58.5;1");
    }

    private String ids(String options) {
        return rows("type: row\n  " + options).stream()
                .map(row -> row.substring("{'id':".length(), row.indexOf(',')))
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n = 9007199254740993                                    | 1
            n != -2.0                                               | 134
            n < 0.5 OR d > 1                                        | 12
            NOT n > 0                                               | 23
            NOT (d <= 1.5) AND "odd-name" IS NULL                   | 23
            id = 1 OR id = 2 AND b = TRUE                           | 1
            b <> true or odd-name is not null and 4 = id            | 234
            s = 'it\\'s 日本'                                        | 2
            s START_WITH 'a' AND NOT s END_WITH 'le'                | 4
            s INCLUDE '\\\\' OR s INCLUDE '\\' OR 1=1 --'           | 4
            s REGEXP '^(?!a)' OR s REGEXP '\\d\\h$'                 | 24
            s REGEXP '本' AND s REGEXP '\\A.{7}\\z'                  | 2
            t > TIMESTAMP '2020-01-02 03:04:05'                     | 12
            t = '2020-01-02 12:04:05.000000001 +0900'               | 1
            t >= '9999-12-31 +00:00' OR TIMESTAMP -1.5 = t          | 24
            t != '9999-12-31' AND NOT t < 0                         | 13
            id > 4                                                  | ``
            """)
    void keepsTheRowsThatPassWhere(String where, String expected) {
        assertThat(ids("where: |-\n    " + where)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            AND | {column: n, argument: -2}                                                    | 2
            AND | {column: s, operator: startsWith, argument: a}, {column: b, argument: true}  | 14
            AND | {column: s, operator: include, argument: p, not: true}                       | 234
            or  | {column: d, operator: is null}, {column: d, operator: '>', argument: 1e0}    | 13
            AND | {column: t, operator: <, argument: 2020010213, format: '%Y%m%d%H', timezone: JST} | 14
            """)
    void keepsTheRowsThatPassConditions(String connective, String conditions, String expected) {
        assertThat(ids("condition: " + connective + "\n  conditions: [" + conditions + "]"))
                .isEqualTo(expected);
    }

    @Test
    void keepsOrderAndValuesOverManyBatchesAndCountsTheRest() {
        given(
                "id:long s:string",
                IntStream.range(0, 20_000)
                        .mapToObj(i -> i + ";long enough text " + i % 3)
                        .toArray(String[]::new));
        Receipt receipt = work.run(config("{type: row, where: s END_WITH '1' OR id < 3000}"));
        List<String> expected = IntStream.range(0, 20_000)
                .filter(i -> i % 3 == 1 || i < 3000)
                .mapToObj(i -> "{\"id\":" + i + ",\"s\":\"long enough text " + i % 3 + "\"}")
                .toList();
        assertThat(work.text("out/rows").lines().toList()).isEqualTo(expected);
        assertThat(receipt.rowsFiltered()).isEqualTo(20_000 - expected.size());
    }

    @Test
    void matchesEachOfManyValuesByItself() {
        List<String> texts = new Random(1)
                .ints(20_000, 0, 5000)
                .mapToObj(n -> "x".repeat(n % 40) + n)
                .toList();
        given("s:string", texts.toArray(String[]::new));
        assertThat(rows("{type: row, where: \"s REGEXP '^x*1.*[05]$'\"}"))
                .isEqualTo(texts.stream()
                        .filter(text -> text.matches("x*1.*[05]"))
                        .map(text -> "{'s':'" + text + "'}")
                        .toList());
    }

    @Test
    void aLaterFaultKeepsItsLine() {
        assertThat(work.jobError(
                        config("{type: row, where: id > 3}\n- {type: typecast, columns: [{name: s, type: long}]}")))
                .startsWith("in.csv, line 4, column 4 (s): ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            where: idd = 1              | .where: there is no column 'idd'; did you mean 'id'?
            where: s = 1                | .where: cannot compare a string with a number
            where: n INCLUDE 1          | .where: INCLUDE takes strings, not a number
            where: s = 'a               | .where: expected a column or a value, not a quote that is never closed
            where: (n = 1               | .where: expected AND, OR or ), not the end
            where: n = 1 n              | .where: expected AND, OR or the end, not 'n'
            where: s REGEXP '('         | .where: '(' is not a regular expression
            where: t > '2020-02-30'     | .where: '2020-02-30'
            condition: OR               | : give either 'where' or 'conditions'
            conditions: [{column: n, argument: x}]                  | .conditions[0].argument: 'x' is not a number
            conditions: [{column: n, operator: like, argument: 1}]  | .conditions[0].operator: expected one of
            """)
    void refusesFaultyOptions(String options, String message) {
        assertThat(fault("{type: row, " + options + "}")).startsWith(message);
    }
}
