package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The filters `rename`, `remove_columns` and `column`.
class ColumnFiltersTest extends FilterTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a b c       | columns: {a: b, b: a}                                                    | b a c
            a b         | columns: {a: x}, rules: [{rule: lower_to_upper}]                         | X B
            Ab CD       | rules: [{rule: upper_to_lower}]                                          | ab cd
            abc d😀e    | rules: [{rule: truncate, max_length: 2}]                                 | ab d
            a1b22 c     | rules: [{rule: regex_replace, match: '(\\d+)', replace: '_$1'}]          | a_1b_22 c
            a-B$1 é     | rules: [{rule: character_types, pass_types: [a-z], pass_characters: $}]  | a__$_ _
            1a b        | rules: [{rule: first_character_types, pass_types: [a-z], prefix: $}]     | $1a b
            1a b        | rules: [{rule: first_character_types, pass_types: [a-z], replace: x}]    | xa b
            x X y x_3   | columns: {X: x, y: x}, rules: [{rule: unique_number_suffix}]             | x x_2 x_4 x_3
            x y         | columns: {y: x}, rules: [{rule: unique_number_suffix, digits: 3, offset: 0}] | x x_001
            abcdefghi abcdefghj | rules: [{rule: unique_number_suffix, max_length: 8}] | abcdefgh abcdef_1
            """)
    void renames(String names, String options, String expected) {
        given(
                names.replace(" ", ":long ") + ":long",
                names.replaceAll("\\S+", "1").replace(' ', ';'));
        assertThat(rows("{type: rename, " + options + "}"))
                .containsExactly("{'" + expected.replace(" ", "':1,'") + "':1}");
    }

    @Test
    void removesColumnsAndKeepsTheOrderOfTheRest() {
        given("a:long b:string c:double", "1;x;2.5");
        assertThat(rows("{type: remove_columns, remove: [b]}")).containsExactly("{'a':1,'c':2.5}");
        assertThat(rows("{type: remove_columns, keep: [c, z, a], accept_unmatched_columns: true}"))
                .containsExactly("{'a':1,'c':2.5}");
    }

    @Test
    void aRemovedColumnIsStillChecked() {
        given("a:long b:string", "total;x");
        assertThat(work.jobError(config("{type: remove_columns, remove: [a]}"))).contains("line 1", "'total'");
    }

    @Test
    void picksCopiesAndFillsColumns() {
        given("a:long s:string t:timestamp j:json", "1;x;2020-01-02T03:04:05.6;[1]", ";;;");
        assertThat(rows("""
                        type: column
                          default_timezone: Asia/Tokyo
                          columns:
                          - {name: s, default: none}
                          - {name: n, src: a, default: -1}
                          - {name: t, default: 2001-02-03, format: '%F'}
                          - {name: j, default: '{"k": 1}'}
                          - {name: yes, type: boolean, default: true}
                          add_columns: [{name: a, src: a}, {name: d, type: double, default: 2}]
                        """))
                .containsExactly(
                        "{'s':'x','n':1,'t':'2020-01-02 03:04:05.600000000 +0000','j':[1],'yes':true,'a':1,'d':2.0}",
                        "{'s':'none','n':-1,'t':'2001-02-02 15:00:00.000000000 +0000','j':{'k':1},'yes':true,"
                                + "'a':null,'d':2.0}");
    }

    @Test
    void constantsAndDefaultsFillBatchesOfAnySize() {
        given(
                "a:long s:string",
                IntStream.range(0, 5000)
                        .mapToObj(i -> i + (i % 7 == 0 ? ";" : ";v" + i))
                        .toArray(String[]::new));
        assertThat(rows("{type: column, columns: [{name: s, default: ''}, {name: k, type: string, default: c}]}"))
                .isEqualTo(IntStream.range(0, 5000)
                        .mapToObj(i -> "{'s':'" + (i % 7 == 0 ? "" : "v" + i) + "','k':'c'}")
                        .toList());
    }

    @Test
    void dropsColumnsAndWarnsOfNamesThatMatchNothing() {
        given("secret:long b:long", "1;2");
        assertThat(rows("{type: column, drop_columns: [{name: b}, {name: secert}, {name: $.j.k}]}"))
                .containsExactly("{'secret':1}");
        assertThat(work.warnings()).hasSize(2).first().asString().endsWith("did you mean 'secret'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'a':1.50,'b':{'c':'},'}}   | drop_columns: [{name: $.j.b.c}]                         | {'a':1.50,'b':{}}
            {'\\u0061':1,'b':2,'a':3}   | drop_columns: [{name: $.j.a}]                           | {'b':2}
            {'a':[1,[2],3]}             | drop_columns: [{name: '$.j.a[1]'}]                      | {'a':[1,3]}
            {'a':[1,2]}                 | drop_columns: [{name: '$.j.a[*]'}]                      | {'a':[]}
            [{'a':1,'b':2},7,{'a':3}]   | drop_columns: [{name: '$.j[*].a'}]                      | [{'b':2},7,{}]
            {'a.b':1,'c':2}             | drop_columns: [{name: "$['j']['a.b']"}]                 | {'c':2}
            {'a':1,'b':2,'c':3}         | columns: [{name: j}, {name: $.j.c}, {name: $.j.z}]      | {'c':3,'z':null}
            {'a':[{'x':1,'y':2},{}]} | columns: [{name: j}, {name: '$.j.a[*].y'}] | {'a':[{'y':2},{'y':null}]}
            [5,6]                       | columns: [{name: j}, {name: '$.j[0]', src: '$.j[1]'}]   | [6]
            {'a':1}                     | add_columns: [{name: $.j.b, src: $.j.a}]                | {'a':1,'b':1}
            {'a':1}                     | add_columns: [{name: $.j.a, type: long, default: 2}]    | {'a':1}
            {} | add_columns: [{name: $.j.a.b, type: string, default: 'x"'}] | {'a':{'b':'x\\''}}
            [1]                         | add_columns: [{name: '$.j[1]', type: boolean, default: no}] | [1,false]
            'text'                      | add_columns: [{name: $.j.a, type: double, default: 2}]  | 'text'
            """)
    void editsJson(String json, String options, String expected) {
        given("j:json", json.replace('\'', '"'));
        assertThat(rows("{type: column, " + options + "}")).containsExactly("{'j':" + expected + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            rename, columns: {nme: x}            | .columns.nme: there is no column 'nme'; did you mean 'name'?
            rename, columns: {name: j}           | : two columns are named 'j'
            rename, columns: {name: }            | .columns.name: needs a value
            rename, rules: [{rule: truncat}]     | .rules[0].rule: expected one of character_types,
            rename, rules: [{rule: regex_replace, match: '(', replace: x}]  | .rules[0].match: not a regular
            rename, rules: [{rule: regex_replace, match: a, replace: $2}]   | .rules[0].replace: not a replacement
            rename, rules: [{rule: first_character_types}]                  | .rules[0]: give either
            remove_columns, remove: [x]          | .remove[0]: there is no column 'x'
            remove_columns, remove: [], keep: [] | : give either 'remove' or 'keep'
            remove_columns, keep: []             | : the filter leaves no column
            column                               | : give 'columns', 'drop_columns' or 'add_columns'
            column, columns: [{name: nme}]       | .columns[0].name: a new column needs 'src', or both
            column, add_columns: [{name: n, type: long, default: 1.5}]      | .add_columns[0].default: '1.5' is
            column, add_columns: [{name: $.j.a, type: double, default: NaN}] | .add_columns[0].default: 'NaN' is
            column, add_columns: [{name: $.j.a.b, src: $.j.c.b}]            | .add_columns[0].src: a path can only
            column, drop_columns: [{name: '$.j[1:2]'}]                      | .drop_columns[0].name: a path is
            """)
    void refusesFaultyOptions(String options, String message) {
        given("name:string j:json", "a;1");
        assertThat(fault("{type: " + options + "}")).startsWith(message);
    }
}
