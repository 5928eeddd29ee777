package dev.millrace.sql.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.type.Schema;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatReadingTest {
    private static final String STRUCTURE = "n UInt8, s String, m Nullable(Int32)";
    private static final String SHOWN = "TSVWithNamesAndTypes";

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CSV | ` 1 ,→ a b →, 2~2, " x " ,~,,\\N~` | ``
            CSV | `1, a ,2~` | input_format_csv_trim_whitespaces=0
            CSV | 1;a,b;NULL;~ | format_csv_delimiter=; format_csv_null_representation=NULL
            CSV | 1,"a,2~ | format_csv_allow_double_quotes=0
            CSV | title~~1,a,2~ | input_format_csv_skip_first_lines=2
            CSV | m,n,s~1,2,a~ | ``
            CSV | 1~2,a,3,4~ | input_format_csv_allow_variable_number_of_columns=1
            CSV | \\N,\\N,\\N~1,a,2~ | input_format_null_as_default=1
            CSVWithNames | x,S,n,m,y~9,a,1,2,8~ | input_format_skip_unknown_fields=1
            CSVWithNames | x,y,z~1,a,2~ | input_format_with_names_use_header=0
            CSVWithNamesAndTypes | s,n,m~String,UInt8,Nullable(Int32)~a,1,2~ | ``
            TSV | `1→ a\\tb →\\N~` | ``
            TSV | →→~ | input_format_tsv_empty_as_default=1
            TSV | 1~2→a→3→4~ | input_format_tsv_allow_variable_number_of_columns=1
            TSVRaw | 1→C:\\new→\\N~ | ``
            JSONEachRow | {"s":{"a": 1},"n":"1"},{"n":2,"s":5,"m":null} | ``
            JSONEachRow | {"n":1,"x":[{}],"s":"a"} | input_format_skip_unknown_fields=1
            JSONEachRow | {"n":null,"s":null}{"n":1,"s":"a"} | input_format_null_as_default=1
            JSONEachRow | {}{"s":"a"} | input_format_defaults_for_omitted_fields=1
            """)
    void readsAsClickHouseDoes(String format, String spelled, String settings) throws IOException {
        var run = new Conversions(directory, settings);
        String text = Conversions.text(spelled);
        assertThat(run.ours(text, format, Schema.parse(STRUCTURE), SHOWN))
                .isEqualTo(run.theirs(text, format, STRUCTURE, SHOWN));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CSV | 1,\\N,2 | input_format_null_as_default = 1
            CSV | \\N,a,2 | input_format_null_as_default = 1
            CSV | 1;a;2 | format_csv_delimiter
            CSV | 1,a,2,3 | input_format_csv_allow_variable_number_of_columns = 1
            CSV | 1,"a,2 | is never closed
            CSV | 300,a,2 | out of range
            CSVWithNames | n,s,m,x~1,a,2,3 | input_format_skip_unknown_fields = 1
            CSVWithNames | 1,a,2~1,a,2 | if this line is data, use the format CSV
            TSV | →a→1 | input_format_tsv_empty_as_default = 1
            JSONEachRow | {"n":1,"s":"a","x":1} | input_format_skip_unknown_fields = 1
            JSONEachRow | {"n":null,"s":"a"} | input_format_null_as_default = 1
            JSONEachRow | {"s":"a"} | input_format_defaults_for_omitted_fields = 1
            """)
    void refusesWhatWouldBeLost(String format, String spelled, String advice) {
        assertThatThrownBy(() -> new Conversions(directory, "")
                        .ours(Conversions.text(spelled), format, Schema.parse(STRUCTURE), SHOWN))
                .isInstanceOf(BadRecordException.class)
                .hasMessageContaining(advice)
                .hasMessageNotContaining("--");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CSV | 1,"1",true,2020-01-01,2020-01-01 00:00:00,2020-01-01 00:00:00.12,1e3,,18446744073709551615,x~ | ``
            CSV | 1,,"true",nan,2020/01/02,1,"2020-01-01"~1.5,-1,"true",1,2020/01/01,true,\\N~ | ``
            CSV | 2020-01-01,1900-01-01~2020-01-01 00:00:01,1901-01-01~ | ``
            CSV | 2020-01-01T01:00:00Z~2020-01-01T00:00:00+08:00~ | ``
            CSV | id,name~1,a~2,b~ | ``
            CSV | "day","name"~"2020-01-01","a"~ | ``
            CSV | id,name~x,a~y,b~ | ``
            CSV | c1,c2~1,a~ | ``
            CSV | n~1~2~ | ``
            CSV | id,name~1,a~ | input_format_csv_detect_header=0
            CSV | title~id;x~1;0.5~ | input_format_csv_skip_first_lines=1 format_csv_delimiter=;
            CSV | 1~2,a,3.5~ | input_format_csv_allow_variable_number_of_columns=1
            CSVWithNames | a,b~x,y~ | ``
            CSVWithNamesAndTypes | a,b,c~UInt8,LowCardinality(String),DateTime~1,x,2020-01-01 00:00:00~ | ``
            TSV | id→when→s~1→2020-01-01→a\\tb~\\N→\\N→1~ | ``
            JSONEachRow | {"a":1,"b":"1","c":"2020-01-01","d":null,"e":1e3,"f":true} | ``
            JSONEachRow | {"a":1,"g":1}~{"g":"x","h":"2020-01-01 10:00:00","a":2.5} | ``
            """)
    void infersAsClickHouseDoes(String format, String spelled, String settings) throws IOException {
        var run = new Conversions(directory, settings);
        String text = Conversions.text(spelled);
        assertThat(run.ours(text, format, null, SHOWN)).isEqualTo(run.theirs(text, format, null, SHOWN));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1~007",
                "1~+4915112345",
                "1~123456789012345678901",
                "-1~18446744073709551615",
                "0.5~9007199254740993",
                "0.5~0.12345678901234567890",
                "2020-01-01~2023-02-30",
                "2020-01-01~9999-12-31",
                "2020-01-01~20200101"
            })
    void infersNoTypeThatWouldChangeAValue(String spelled) throws IOException {
        String values = Conversions.text(spelled) + "\n";
        assertThat(new Conversions(directory, "").ours(values, "CSV", null, SHOWN))
                .isEqualTo("c1\nNullable(String)\n" + values);
    }

    @Test
    void keepsNestedValuesAsJson() throws IOException {
        String rows = "{\"a\":{\"b\":[1.50,null]}}\n{\"a\":\"x\"}\n{\"a\":null}\n";
        assertThat(new Conversions(directory, "").ours(rows, "JSONEachRow", null, "JSONEachRow"))
                .isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CSV | 1234567890 | 18446744073709551615
            CSV | 1234567890 | 007
            CSV | 1234567890 | +4915112345
            CSV | 1234567.125 | 0.12345678901234567890
            CSV | 1234567.125 | 9007199254740993
            CSV | 1234567.125 | -00.5
            CSV | true,false | true,1
            CSV | 2020-01-01 10:00:00 | 1577872800
            JSONEachRow | {"a":12345} | {"a":"007"}
            JSONEachRow | {"a":123.5} | {"a":9007199254740993}
            JSONEachRow | {"a":12345} | {"a":1.5}
            JSONEachRow | {"a":12345} | {"b":1}
            """)
    void aLaterMisfitAsksForTheStructure(String format, String usual, String misfit) {
        String text = (usual + "\n").repeat(120_000) + misfit;
        assertThatThrownBy(() -> new Conversions(directory, "").ours(text, format, null, "Null"))
                .hasMessageContaining("line 120001")
                .hasMessageEndingWith("declare the structure");
    }
}
