package dev.millrace.formats.json.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.print.CellPrinter;
import dev.millrace.formats.print.ColumnOptions;
import dev.millrace.formats.print.Replacer;
import dev.millrace.formats.print.Respelling;
import dev.millrace.formats.print.RowPrinter;
import dev.millrace.formats.print.TextPrinter;
import dev.millrace.formats.print.ValuePrinters;
import dev.millrace.formats.value.TimestampFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/// Writes rows as JSON objects, for one thread.
final class NdjsonFormatter implements OutputFormat.Formatter {
    private final NdjsonOutput format;
    private final Replacer escapes;
    private final ValuePrinters values;
    private final String rowStart;
    private final RowPrinter rows;

    NdjsonFormatter(NdjsonOutput format, Schema schema) {
        format.values().check(schema);
        ColumnOptions.check(format.jsonColumns(), schema, "embedded as JSON", NdjsonFormatter::mayHoldJson);
        this.format = format;
        this.escapes = JsonEscapes.of(format.scriptSafe());
        this.values = new ValuePrinters(format.values().numbers(), true);
        List<RowPrinter.Layout> columns = new ArrayList<>();
        for (int next = 1; next <= schema.size(); next++) {
            String separator = next < schema.size() ? "," + key(schema.field(next)) : "}" + format.newline();
            columns.add(layout(schema.field(next - 1), separator));
        }
        this.rowStart = "{" + key(schema.field(0));
        this.rows = new RowPrinter(rowStart, columns);
    }

    @Override
    public void signature(ByteOutput out) {
        out.write(rowStart.getBytes(UTF_8));
    }

    private static boolean mayHoldJson(DataType type) {
        return type instanceof DataType.Text || type instanceof DataType.Json;
    }

    private String key(Field field) {
        return "\"" + escapes.replace(field.name()) + "\":";
    }

    private RowPrinter.Layout layout(Field field, String separator) {
        boolean bare = ValuePrinters.isBare(field.type())
                || field.type() instanceof DataType.Json
                || format.jsonColumns().contains(field.name());
        return new RowPrinter.Layout(printer(field), bare ? "" : "\"", "null", separator);
    }

    private CellPrinter printer(Field field) {
        if (field.type() instanceof DataType.Json) {
            return new TextPrinter(Replacer.NONE);
        }
        if (format.jsonColumns().contains(field.name())) {
            return new Respelling(new EmbeddedJson(), new TextPrinter(Replacer.NONE));
        }
        var strings = new TextPrinter(escapes);
        if (field.type() instanceof DataType.Binary) {
            return new Respelling(NdjsonFormatter::spellBase64, strings);
        }
        TimestampFormat timestamp = format.values().timestamps().get(field.name());
        return timestamp == null
                ? Objects.<CellPrinter>requireNonNullElse(values.of(field.type()), strings)
                : Respelling.of(timestamp, strings);
    }

    private static void spellBase64(Column column, int row, ByteOutput out) {
        var bytes = (BytesColumn) column;
        out.write(Base64.getEncoder().encode(Arrays.copyOfRange(bytes.data(), bytes.starts()[row], bytes.ends()[row])));
    }

    @Override
    public void format(Batch batch, ByteOutput out) {
        rows.print(batch, out);
    }
}
