package dev.millrace.google.bigquery.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.value.BadValue;
import dev.millrace.google.bigquery.schema.ColumnType;
import dev.millrace.google.bigquery.schema.TableColumn;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/// Converts the single values of one field within a RECORD or REPEATED column, for one thread.
final class NestedScalar {
    private static final int BEFORE_VALUE = "{\"\":".length();
    private static final int AFTER_VALUE = "}\n".length();

    private final boolean base64;
    private final Cast cast;
    private final Schema row;
    private final OutputFormat.Formatter formatter;
    private final BytesColumn input = new BytesColumn();
    private final ByteOutput buffer = new ByteOutput();

    NestedScalar(TableColumn field, Conversion conversion) {
        var single = new TableColumn(field.name(), field.type(), TableColumn.Mode.NULLABLE, field.limits(), List.of());
        this.base64 = field.type() == ColumnType.BYTES;
        this.cast = new Staging(single, conversion, SourceFormat.NEWLINE_DELIMITED_JSON)
                .from(base64 ? DataType.BINARY : DataType.STRING);
        this.row = new Schema(List.of(new Field("", cast.type(), false)));
        this.formatter = RowEncodings.NDJSON.newFormatter(row);
        input.reset(1);
    }

    /// Returns the value as a column's would be written, or throws [BadValue]. The text of BYTES is Base64.
    String toJson(String text) {
        byte[] bytes = base64 ? decode(text) : text.getBytes(UTF_8);
        input.setData(Arrays.copyOf(bytes, bytes.length + Words.PADDING));
        input.ends()[0] = bytes.length;
        Column value = cast.apply(input, 1, (_, fault) -> {
            throw fault;
        });
        buffer.clear();
        formatter.format(new Batch(row, new Column[] {value}, 1), buffer);
        return new String(buffer.array(), BEFORE_VALUE, buffer.size() - BEFORE_VALUE - AFTER_VALUE, UTF_8);
    }

    private static byte[] decode(String text) {
        try {
            return Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException _) {
            throw new BadValue("is not Base64", null);
        }
    }
}
