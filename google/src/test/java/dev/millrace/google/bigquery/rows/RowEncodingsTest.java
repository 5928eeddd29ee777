package dev.millrace.google.bigquery.rows;

import static dev.millrace.google.bigquery.rows.SourceFormat.AVRO;
import static dev.millrace.google.bigquery.rows.SourceFormat.CSV;
import static dev.millrace.google.bigquery.rows.SourceFormat.NEWLINE_DELIMITED_JSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.gzip.Gzip;
import dev.millrace.google.bigquery.schema.ColumnType;
import dev.millrace.google.bigquery.schema.TableColumn;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RowEncodingsTest extends StagedColumns {
    @ParameterizedTest
    @EnumSource(SourceFormat.class)
    void awkwardStringsSurvive(SourceFormat format) throws IOException {
        String[] values = {"\uFEFFa", "a\0b", "a\nb\r\nc\r", "", null, " a ", "\"a\",\\", "\\N", "null"};
        assertThat(load(batch("String", values), column("c", "STRING"), Conversion.STANDARD, format))
                .containsExactly(values);
    }

    @Test
    void jsonMayBe500Deep() throws IOException {
        String deep = "[".repeat(500) + "]".repeat(500);
        assertThat(load(batch("JSON", deep), column("c", "JSON"), Conversion.STANDARD, AVRO))
                .containsExactly(deep);
        expectInEachFormat("JSON", "[" + deep + "]", "JSON", Conversion.STANDARD, "!more than 500 deep");
    }

    @Test
    void whatAFormatCouldTakeForNullIsRefusedThere() throws IOException {
        Batch nulls = batch("JSON", "null", null);
        TableColumn json = column("c", "JSON");
        assertThat(load(nulls, json, Conversion.STANDARD, AVRO)).containsExactly("null", null);
        assertThat(load(nulls, json, Conversion.STANDARD, CSV)).containsExactly("null", null);
        assertThatThrownBy(() -> load(nulls, json, Conversion.STANDARD, NEWLINE_DELIMITED_JSON))
                .hasMessageContaining("is JSON's null");

        Batch empty = batch("Binary", "");
        assertThat(load(empty, column("c", "BYTES"), Conversion.STANDARD, NEWLINE_DELIMITED_JSON))
                .containsExactly("");
        assertThatThrownBy(() -> load(empty, column("c", "BYTES"), Conversion.STANDARD, CSV))
                .hasMessageContaining("is empty");
        assertThatThrownBy(() -> text(batch("Int8", "1", null), column("c", "INTEGER"), Conversion.STANDARD, CSV))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("blank line");
    }

    @Test
    void aNullJsonColumnHasNoKeyWhereverItStands() {
        for (int kinds = 0; kinds < 8; kinds++) {
            List<Mapping> mappings = new ArrayList<>();
            String[][] values = new String[3][8];
            for (int index = 0; index < 3; index++) {
                mappings.add(new Mapping(
                        index,
                        column("k" + index, (kinds >> index & 1) == 1 ? "JSON" : "INTEGER"),
                        Conversion.STANDARD));
            }
            var expected = new StringBuilder();
            for (int row = 0; row < 8; row++) {
                var line = new StringJoiner(",", "{", "}\n");
                for (int index = 0; index < 3; index++) {
                    values[index][row] = (row >> index & 1) == 1 ? "7" : null;
                    if (values[index][row] != null || (kinds >> index & 1) == 0) {
                        line.add("\"k" + index + "\":" + values[index][row]);
                    }
                }
                expected.append(line);
            }
            Batch batch =
                    StagedFiles.batch(Schema.parse("a Nullable(JSON), b Nullable(JSON), c Nullable(JSON)"), values);
            assertThat(new String(StagedFiles.write(batch, mappings, NEWLINE_DELIMITED_JSON), UTF_8))
                    .isEqualTo(expected.toString());
        }
    }

    @ParameterizedTest
    @EnumSource(SourceFormat.class)
    void aRequiredColumnTakesNoNull(SourceFormat format) throws IOException {
        TableColumn required = inMode(column("c", "INTEGER"), TableColumn.Mode.REQUIRED);
        assertThat(load(batch("Int64", "1", "-9007199254740993"), required, Conversion.STANDARD, format))
                .containsExactly("1", "-9007199254740993");
        assertThatThrownBy(() -> load(batch("Int64", "1", null), required, Conversion.STANDARD, format))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("'c'", "REQUIRED");
    }

    @Test
    void textForBigQueryToParseIsSentAsItIs() {
        Batch batch = batch("String", "2024/01/01 9:00:00.1234567 Asia/Tokyo");
        assertThat(text(batch, column("c", "TIMESTAMP"), LENIENT_TEXT, NEWLINE_DELIMITED_JSON))
                .isEqualTo("{\"c\":\"2024/01/01 9:00:00.1234567 Asia/Tokyo\"}\n");
        assertThat(text(batch("String", "POINT(1 2)"), column("c", "GEOGRAPHY"), Conversion.STANDARD, CSV))
                .isEqualTo("\"POINT(1 2)\"\n");
        assertThatThrownBy(() -> text(batch("String", ""), column("c", "DATETIME"), LENIENT_TEXT, CSV))
                .hasMessageContaining("is empty");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Bool | BOOLEAN
            UInt32 | INTEGER
            UInt64 | NUMERIC
            Float32 | FLOAT
            Decimal(38, 9) | NUMERIC
            Decimal(30, 0) | BIGNUMERIC
            Decimal(10, 10) | BIGNUMERIC
            FixedString(2) | STRING
            UUID | STRING
            Binary | BYTES
            Date | DATE
            Time | TIME
            DateTime | TIMESTAMP
            JSON | JSON
            """)
    void aNewTableGetsColumnsThatAvroServes(String source, ColumnType expected) {
        Schema schema = Schema.parse("c " + source);
        TableColumn column = RowEncodings.defaultColumn(schema.field(0));
        assertThat(column).isEqualTo(TableColumn.nullable("c", expected));
        assertThat(RowEncodings.avroServes(schema, List.of(new Mapping(0, column, LENIENT_TEXT))))
                .isTrue();
    }

    @Test
    void whatCannotBeConvertedOrCarriedIsRefusedAtOnce() {
        Schema schema = Schema.parse("s String, d Date");
        for (TableColumn target : List.of(
                column("名前", "STRING"),
                column("a b", "STRING"),
                column("c", "GEOGRAPHY"),
                column("c", "INTERVAL"),
                column("c", "RANGE"),
                column("c", "TIMESTAMP"),
                RECORD,
                inMode(column("c", "STRING"), TableColumn.Mode.REPEATED))) {
            List<Mapping> mappings = List.of(new Mapping(0, target, LENIENT_TEXT));
            assertThat(RowEncodings.avroServes(schema, mappings)).isFalse();
            assertThatThrownBy(() -> RowEncodings.of(schema, mappings, AVRO, true))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContainingAll("'s' of type String", target.type().name());
            assertThat(RowEncodings.of(schema, mappings, NEWLINE_DELIMITED_JSON, true)
                            .codecs())
                    .containsExactly(new Gzip(Gzip.DEFAULT_LEVEL));
        }
        assertThatThrownBy(() -> RowEncodings.of(schema, List.of(new Mapping(0, RECORD, LENIENT_TEXT)), CSV, false))
                .isInstanceOf(UsageException.class);
        for (String type : List.of("INTEGER", "BIGNUMERIC", "TIME", "BYTES", "JSON", "GEOGRAPHY", "RECORD")) {
            List<Mapping> mappings = List.of(new Mapping(1, column("c", type), Conversion.STANDARD));
            assertThatThrownBy(() -> RowEncodings.of(schema, mappings, NEWLINE_DELIMITED_JSON, false))
                    .isInstanceOf(UsageException.class)
                    .hasMessage(
                            "column 'd' of type Date cannot be loaded as " + type + ": there is no such conversion");
        }
    }

    @Test
    void aSerialisedCopyContinuesTheSameAvroFile() throws Exception {
        Batch batch = batch("String", "1.5");
        TableColumn target = column("c", "BIGNUMERIC");
        Encoding encoding =
                RowEncodings.of(batch.schema(), List.of(new Mapping(0, target, Conversion.STANDARD)), AVRO, true);
        var bytes = new ByteArrayOutputStream();
        try (var objects = new ObjectOutputStream(bytes)) {
            objects.writeObject(encoding);
        }
        var copy = (Encoding) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        var file = new ByteOutput();
        file.write(StagedFiles.write(encoding.format().newFormatter(batch.schema()), batch));
        try (var formatter = copy.format().newFormatter(batch.schema())) {
            formatter.format(batch, file);
        }

        assertThat(encoding.codecs()).isEmpty();
        assertThat(StagedFiles.read(file.toByteArray(), target, AVRO)).containsExactly("1.5", "1.5");
        assertThat(StagedFiles.openAvro(file.toByteArray()).getMetaString("avro.codec"))
                .isEqualTo("zstandard");
    }
}
