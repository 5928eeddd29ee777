package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What `copy` makes of small files with no option but those that a case names.
class InferenceTest {
    @TempDir
    Path directory;

    private Cli.Result copy(String name, String text, String options) throws IOException {
        Path in = Files.writeString(directory.resolve(name), text);
        List<Object> command = new ArrayList<>(List.of("copy", in, directory.resolve("out.ndjson")));
        command.addAll(options.isEmpty() ? List.of() : List.of(options.split(" (?=-)|(?<=--[a-z-]{1,20}) ")));
        return Cli.run(command.toArray());
    }

    /// The rows as JSON, with apostrophes for quotes.
    private String rows(String name, String text, String options) throws IOException {
        Cli.Result result = copy(name, text, options);
        assertThat(result.status()).as(result.err()).isZero();
        return Files.readString(directory.resolve("out.ndjson"))
                .replace('"', '\'')
                .replace("\n", "");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,price,name\n1,2.5,Ann\n2,10,Bo\n",
                "\uFEFFid;price;name\r\n1;2,5;Ann\r\n2;10;Bo\r\n",
                "sep=;\nid;price;name\n1;2,5;Ann\n2;10;Bo",
                "id\tprice\tname\r1\t2.5\tAnn\n\n   \n2\t10\tBo\r\n",
                "id|price|name|\n1| 2.5 |Ann|\n2|10|Bo|\n",
                "id,price,name\n1,2.5,Ann,\n2,10,Bo,\n",
                "id, price, name\n1, 2.5, \"Ann\"\n2, 10, Bo\n",
                "id price name\n1 2.5 Ann\n2 10 Bo\n",
                "'id','price','name'\n'1','2.5','Ann'\n'2','10','Bo'\n",
                "\"id\",\"price\",\"name\"\n\"1\",\"2.5\",\"Ann\"\n\"2\",\"10\",\"Bo\"\n",
                "Sales, by day\n\nid;price;name\n1;2,5;Ann\n2;10;Bo\n",
                "Sales,,\nExported,2024-01-31,\n,,\n id ,price,name\n1,2.5,Ann\n2,10,Bo\n",
                "# a, b, c, d\nid,price,name\n1,2.5,Ann\n2,10,Bo\n"
            })
    void readsTheSameTableHoweverItWasSaved(String text) throws IOException {
        assertThat(rows("in.csv", text, ""))
                .isEqualTo("{'id':1,'price':2.5,'name':'Ann'}{'id':2,'price':10,'name':'Bo'}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 / -2                                   | Int64          | 1 / -2
            1 / NA / #N/A                            | Int64          | 1 / null / null
            007 / 12                                 | String         | '007' / '12'
            +49 / 12                                 | String         | '+49' / '12'
            1 / 99999999999999999999                 | String         | '1' / '99999999999999999999'
            0.12345678901234567891 / 2               | Decimal(38, 20) | 0.12345678901234567891 / 2.00000000000000000000
            9007199254740993 / 0.5                   | Decimal(38, 1) | 9007199254740993.0 / 0.5
            1.5 / 1e3                                | Float64        | 1.5 / 1000
            12E3 / 1203                              | String         | '12E3' / '1203'
            TRUE / false                             | Bool           | true / false
            1.234,5 / 2.000 / 3 456,25               | Float64        | 1234.5 / 2000 / 3456.25
            1,234.5 / 2,000                          | Float64        | 1234.5 / 2000
            1,234 / 5                                | String         | '1,234' / '5'
            1.234 / 5                                | String         | '1.234' / '5'
            192.168.100.200 / 10.100.100.100         | String         | '192.168.100.200' / '10.100.100.100'
            31.01.2024 / 01.02.2024                  | Date           | '2024-01-31' / '2024-02-01'
            1/31/2024 / 2/1/2024                     | Date           | '2024-01-31' / '2024-02-01'
            01/02/2024 / 03/04/2024                  | String         | '01/02/2024' / '03/04/2024'
            31/01/2024 / 01/31/2024                  | String         | '31/01/2024' / '01/31/2024'
            31 Jan 2024 / 1-FEB-2024 / March 3, 2024 | Date           | '2024-01-31' / '2024-02-01' / '2024-03-03'
            2024.1.5 / 2024.2.1                      | String         | '2024.1.5' / '2024.2.1'
            2023-02-30 / 2023-02-01                  | String         | '2023-02-30' / '2023-02-01'
            NA / DE                                  | String         | 'NA' / 'DE'
            """)
    void choosesATypeThatKeepsEveryValue(String cells, String type, String values) throws IOException {
        Cli.Result result = copy("in.csv", "k;v\nx;" + cells.replace(" / ", "\nx;"), "");

        assertThat(result.err()).contains("Inferred: delimiter ';'", "v " + type);
        assertThat(Files.readAllLines(directory.resolve("out.ndjson")))
                .map(row -> row.substring("{'k':'x','v':".length(), row.length() - 1)
                        .replace('"', '\''))
                .containsExactly(values.split(" / "));
    }

    static Stream<Arguments> readings() {
        return Stream.of(
                Arguments.of("in.csv", "1,a\n2,b\n", "", "{'c1':1,'c2':'a'}{'c1':2,'c2':'b'}"),
                Arguments.of("in.csv", "1,5;2,5\n3,5;4\n", "", "{'c1':1.5,'c2':2.5}{'c1':3.5,'c2':4}"),
                Arguments.of(
                        "in.csv",
                        "a@x.org,Ann\nb@y.org,Bo\n",
                        "",
                        "{'c1':'a@x.org','c2':'Ann'}{'c1':'b@y.org','c2':'Bo'}"),
                Arguments.of("in.csv", "land,2023,2024\nFR,1,2\n", "", "{'land':'FR','2023':1,'2024':2}"),
                Arguments.of("in.csv", ",a,a,a_2,\n0,1,2,3,4\n", "", "{'c1':0,'a':1,'a_3':2,'a_2':3,'c5':4}"),
                Arguments.of("in.csv", ",0,1\n0,0.5,2\n", "", "{'c1':0,'0':0.5,'1':2}"),
                Arguments.of(
                        "in.csv",
                        "1,0000-00-00\n2,2024-01-31\n",
                        "",
                        "{'c1':1,'c2':'0000-00-00'}{'c1':2,'c2':'2024-01-31'}"),
                Arguments.of("in.csv", "# by hand\n# today\n1,2\n3,4\n", "", "{'c1':1,'c2':2}{'c1':3,'c2':4}"),
                Arguments.of("in.csv", "# by hand\nwho,Q10\nAl,18-25\n", "", "{'who':'Al','Q10':'18-25'}"),
                Arguments.of("in.csv", ",,total\n1,2,3\n", "", "{'c1':1,'c2':2,'total':3}"),
                Arguments.of(
                        "in.csv", "full name\nAnn Lee\nBo Li\n", "", "{'full name':'Ann Lee'}{'full name':'Bo Li'}"),
                Arguments.of(
                        "in.csv",
                        "a,b\n1,NULL\nNULL,\"NULL\"\n2,x\n",
                        "",
                        "{'a':1,'b':null}{'a':null,'b':'NULL'}{'a':2,'b':'x'}"),
                Arguments.of("in.csv", "a,b\nNA,NA\n2,DE\n", "", "{'a':null,'b':'NA'}{'a':2,'b':'DE'}"),
                Arguments.of("in.csv", "a,b\n1,\"x\\\"y\"\n", "", "{'a':1,'b':'x\\'y'}"),
                Arguments.of("in.csv", "a,b\n1,\"C:\\\"\n", "", "{'a':1,'b':'C:\\\\'}"),
                Arguments.of(
                        "in.csv", "Al,NA,-\nBo,1,2\n", "", "{'c1':'Al','c2':null,'c3':'-'}{'c1':'Bo','c2':1,'c3':'2'}"),
                Arguments.of("in.csv", "a,b\n\"1,5\",12.500\n", "", "{'a':'1,5','b':'12.500'}"),
                Arguments.of("in.csv", "a;b\n3,10;2.5\n", "", "{'a':'3,10','b':2.5}"),
                Arguments.of("in.csv", "a,b\n1,1.234\n", "", "{'a':1,'b':1.234}"),
                Arguments.of("in.csv", "a;b\n1;1.234\n", "--decimal-mark ,", "{'a':1,'b':1234}"),
                Arguments.of("in.csv", "a\n01/02/2024\n", "--date-order dmy", "{'a':'2024-02-01'}"),
                Arguments.of("in.csv", "a;b\n1;2\n", "--delimiter ,", "{'a;b':'1;2'}"),
                Arguments.of("in.csv", "a,b\nx,y\n", "--no-header", "{'c1':'a','c2':'b'}{'c1':'x','c2':'y'}"),
                Arguments.of("in.csv", "a,b\nNA,-\n1,2\n", "--null=-", "{'a':'NA','b':null}{'a':'1','b':2}"),
                Arguments.of(
                        "in.csv",
                        "Title\nb;a\n1,5;31.01.2024\n",
                        "--schema a Date, b Decimal(9, 1)",
                        "{'a':'2024-01-31','b':1.5}"),
                Arguments.of("in.tsv", "a\tb\n1\tC:\\new\n", "", "{'a':1,'b':'C:\\\\new'}"),
                Arguments.of("in.tsv", "1\tC:\\new\n", "--schema a Int8, b String", "{'a':1,'b':'C:\\\\new'}"),
                Arguments.of("in.tsv", "a\tb\n1\t\"x\ty\"\n", "", "{'a':1,'b':'x\\ty'}"),
                Arguments.of("in.tsv", "a\tb\n1\t\"x\" y\n", "", "{'a':1,'b':'\\'x\\' y'}"),
                Arguments.of("in.tsv", "a\tb\n\\N\tx\\ny\n", "", "{'a':null,'b':'x\\ny'}"),
                Arguments.of("in.tsv", "a\tb\n1\tx\\ny\n", "--escape \\", "{'a':1,'b':'x\\ny'}"),
                Arguments.of(
                        "in.ndjson",
                        "{\"a\":1,\"b\":\"007\"}\n{\"A\":[1],\"a\":2.5,\"d\":\"2024-01-31\"}\n",
                        "",
                        "{'a':1,'b':'007','A':null,'d':null}{'a':2.5,'b':null,'A':[1],'d':'2024-01-31'}"));
    }

    @ParameterizedTest
    @MethodSource("readings")
    void readsWhatWasMeant(String name, String text, String options, String expected) throws IOException {
        assertThat(rows(name, text, options)).isEqualTo(expected);
    }

    @Test
    void readsTheTwelveHourClock() throws IOException {
        assertThat(rows("in.csv", "at\n1/31/2024 12:05 AM\n2/1/2024 1:05:09 PM\n", ""))
                .containsPattern("2024-01-31.00:05:00.*2024-02-01.13:05:09");
    }

    @Test
    void namesUtf16WhereItsMarkShowsIt() throws IOException {
        Path in = Files.writeString(directory.resolve("in.csv"), "a,b\n1,2\n", StandardCharsets.UTF_16);

        assertThat(Cli.run("copy", in, "null:").err()).contains("UTF-16", "--charset");
    }

    static Stream<Arguments> doubts() {
        return Stream.of(
                Arguments.of("in.csv", "none,1\n2,3\n4,5\n", "line 1, column 1: 'none,1' may be the header or a row"),
                Arguments.of(
                        "in.csv", "a,b\nkg,m\n1,2\n3,4\n5,6\n", "line 2, column 1: 'kg,m' looks like a second header"),
                Arguments.of("in.csv", "a,b,c\n,$,\n1,2,3\n4,5,6\n7,8,9\n", "looks like a second header"),
                Arguments.of("in.csv", "a,b\n1,2\na,b\n3,4\n", "line 3, column 1: 'a,b' repeats the header"),
                Arguments.of("in.csv", "Al,,\nBo,1,2\n", "'Al,,' may be the header or a row"),
                Arguments.of("in.csv", "Al,12 Main St\nBo,7 High Rd\n", "may be the header or a row"),
                Arguments.of("in.csv", "Tea,$3.50\nCake,$12\n", "may be the header or a row"),
                Arguments.of("in.csv", "id,v\n1,2\n\nsku,name,n\na,b,3\nc,d,4\n", "line 4"),
                Arguments.of("in.csv", "place\nElm St, Salem, OR\nHigh St, Dover, DE\n", "only one column"),
                Arguments.of("in.tsv", "1\tD:\\tom\n2\tx\\\\y\n", "the backslash in 'D:\\tom' may"),
                Arguments.of("in.csv", "{\"a\":1}\n{\"a\":2}\n", "--from ndjson"),
                Arguments.of("in.csv", "[{\"a\":1,\"b\":2}]", "--from ndjson"),
                Arguments.of("in.csv", "name\nDoe, Jo\nLee, Al\n", "line 2"),
                Arguments.of("in.csv", "a,\"b,c\n1,2,\"x\"\n3,4,y\n", "line 1"),
                Arguments.of("in.csv", "a;b;c\n1;2\n3;4\n", "line 2"),
                Arguments.of("in.tsv", "a\tb\n1\tCORP\\tom\n", "keep it with --escape ''"));
    }

    @ParameterizedTest
    @MethodSource("doubts")
    void asksRatherThanMisreads(String name, String text, String message) throws IOException {
        Cli.Result result = copy(name, text, "");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains(message);
        assertThat(directory.resolve("out.ndjson")).doesNotExist();
    }
}
