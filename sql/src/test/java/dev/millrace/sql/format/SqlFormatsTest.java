package dev.millrace.sql.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.gzip.Gzip;
import dev.millrace.testkit.ClickHouse;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SqlFormatsTest {
    private static final FormatSettings DEFAULT = FormatSettings.DEFAULT;

    @Test
    void knowsEveryFormatOfClickHouse() {
        List<String> theirs = ClickHouse.query("SELECT name FROM system.formats", "TSV")
                .lines()
                .toList();
        assertThat(theirs).allMatch(SqlFormats::isFormat).containsAll(SqlFormats.names());
        assertThat(SqlFormats.canonical("csvwithnames")).isEqualTo("CSVWithNames");
        assertThat(SqlFormats.isFormat("minioadmin")).isFalse();
    }

    @Test
    void defaultsDifferOnlyWhereDocumented() {
        Map<String, String> theirs = ClickHouse.query(
                        "SELECT name, default FROM system.settings WHERE default NOT LIKE '%\\n%'", "TSVRaw")
                .lines()
                .map(line -> line.split("\t", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        assertThat(FormatSettings.names().stream()
                        .filter(name -> !DEFAULT.get(name).equals(theirs.get(name))))
                .containsExactlyInAnyOrder(
                        "input_format_null_as_default",
                        "input_format_skip_unknown_fields",
                        "input_format_defaults_for_omitted_fields",
                        "output_format_json_quote_denormals",
                        "output_format_parquet_compression_method",
                        "output_format_compression_level");
    }

    @Test
    void goesByExtensions() {
        assertThat(SqlFormats.formatOfKey("a.b/c.TSV.GZ")).contains("TSV");
        assertThat(SqlFormats.formatOfKey("a.csv/c")).isEmpty();
        assertThat(SqlFormats.codecs("auto", "a.csv.gz", DEFAULT.with("output_format_compression_level", "6")))
                .containsExactly(new Gzip(6));
        assertThat(SqlFormats.codecs("GZIP", "a.csv", DEFAULT)).containsExactly(new Gzip(1));
        assertThat(SqlFormats.codecs("none", "a.csv.gz", DEFAULT)).isEmpty();
    }

    @Test
    void refusesByName() {
        assertThatThrownBy(() -> SqlFormats.decoding("auto", "auto", "a.orc", null, DEFAULT))
                .hasMessageContaining("ORC is not supported");
        assertThatThrownBy(() -> SqlFormats.decoding("auto", "auto", "a.csv.br", null, DEFAULT))
                .hasMessageContaining("'br' of 'a.csv.br'");
        assertThatThrownBy(() -> SqlFormats.input("CVS", null, DEFAULT)).hasMessageContaining("did you mean 'CSV'");
        assertThatThrownBy(() -> SqlFormats.input("Pretty", null, DEFAULT))
                .hasMessageContaining("Pretty cannot be read");
        assertThatThrownBy(() -> DEFAULT.with("input_format_csv_enum_as_number", "1"))
                .hasMessageContaining("input_format_csv_enum_as_number = '1' is not supported");
        assertThatThrownBy(() -> DEFAULT.with("format_csv_delimiter", "||"))
                .hasMessageContaining("format_csv_delimiter must be one ASCII character");
        assertThatThrownBy(() -> DEFAULT.with("format_csv_delimeter", ";"))
                .hasMessageContaining("did you mean 'format_csv_delimiter'");
        var tuple = new Schema(
                List.of(new Field("t", DataType.STRING, false, new Field.Declared("Tuple(UInt8, UInt8)", true))));
        assertThatThrownBy(() -> SqlFormats.input("CSV", tuple, DEFAULT)).hasMessageContaining("tuple 't'");
    }
}
