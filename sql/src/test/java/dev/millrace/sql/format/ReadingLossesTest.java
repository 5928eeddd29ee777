package dev.millrace.sql.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.type.Schema;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Text that ClickHouse reads as another value, without a word.
class ReadingLossesTest {
    @TempDir
    Path directory;

    private String read(String format, String structure, String text) throws IOException {
        return new Conversions(directory, "").ours(text, format, Schema.parse(structure), "TSVRaw");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            UInt8 | 300
            Int8 | 128
            UInt32 | 4294967296
            Int64 | 9223372036854775808
            UInt64 | 18446744073709551616
            Float64 | 1e400
            Float32 | 1e39
            Decimal(5, 2) | 1.239
            Decimal(5, 2) | -1.239
            Decimal(5, 2) | -
            Decimal(5, 2) | .
            Date | 2149-06-07
            Date | 1969-12-31
            Date | 2023-02-30
            Date | 2023-13-01
            Date | 2023-02-32
            Date | 0000-00-00
            DateTime | 2106-02-07 06:28:16
            DateTime | 1969-12-31 23:59:59
            DateTime | 2023-01-01 00:00:00.5
            DateTime | 2023-01-01 25:61:61
            DateTime('America/New_York') | 2023-03-12 02:30:00
            DateTime64(3) | 2023-01-01 00:00:00.1239
            Date32 | 2300-01-01
            Date32 | 1899-12-31
            """)
    void aValueIsKeptOrRefused(String type, String value) {
        for (String format : new String[] {"CSV", "TSV", "JSONEachRow"}) {
            String text = format.equals("JSONEachRow") ? "{\"v\":\"" + value + "\"}" : value;
            try {
                assertThat(read(format, "v " + type, text)).isEqualTo(value + "\n");
            } catch (BadRecordException | IOException e) {
                assertThat(e).hasMessageContaining("line 1, column 1 (v): '" + value + "' ");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CSV | a,b~c,"open~d,e~ | is never closed
            CSV | a,b~s,t~ | the header is further down, on line 2
            CSVWithNames | s~a~ | the header lacks the column 't'
            """)
    void refuses(String format, String spelled, String problem) {
        assertThatThrownBy(() -> read(format, "s String, t String", Conversions.text(spelled)))
                .hasMessageContaining(problem);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CSV | s,b~ | s→b~
            TSV | a→a\\Nb~ | a→a\\Nb~
            TSV | a→b~c→d^~ | a→b~c→d~
            """)
    void keeps(String format, String spelled, String expected) throws IOException {
        assertThat(read(format, "s String, t String", Conversions.text(spelled).replace('^', '\r')))
                .isEqualTo(Conversions.text(expected));
    }
}
