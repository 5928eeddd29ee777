package dev.millrace.formats.json.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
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
import dev.millrace.formats.print.SafeIntegerPrinter;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.print.TextPrinter;
import dev.millrace.formats.print.ValuePrinters;
import dev.millrace.formats.value.TimestampFormat;
import java.util.ArrayList;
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
        List<Field> fields = schema.fields();
        int firstKept = (int) fields.stream().takeWhile(this::isOptional).count();
        List<RowPrinter.Layout> columns = new ArrayList<>();
        for (int index = 0; index < fields.size(); index++) {
            Field field = fields.get(index);
            int next = index + 1;
            String separator = next < fields.size() ? lead(fields.get(next), next > firstKept) : "}" + format.newline();
            boolean leading = index < firstKept && firstKept < fields.size();
            columns.add(
                    isOptional(field)
                            ? new RowPrinter.Layout(new OptionalMember(key(field), leading), "", "", separator)
                            : layout(field, separator));
        }
        this.rowStart = "{" + lead(fields.getFirst(), false);
        this.rows = new RowPrinter(rowStart, columns);
    }

    @Override
    public void signature(ByteOutput out) {
        out.write(rowStart.getBytes(UTF_8));
    }

    private static boolean mayHoldJson(DataType type) {
        return type instanceof DataType.Text || type instanceof DataType.Json;
    }

    private boolean isOptional(Field field) {
        return format.defensive() && field.type() instanceof DataType.Json;
    }

    /// What every row has before the column's value.
    private String lead(Field field, boolean comma) {
        return isOptional(field) ? "" : (comma ? "," : "") + key(field);
    }

    private String key(Field field) {
        return "\"" + escapes.replace(field.name()) + "\":";
    }

    private RowPrinter.Layout layout(Field field, String separator) {
        boolean quotedNumber = format.defensive() && field.type() instanceof DataType.Decimal;
        boolean bare = (ValuePrinters.isBare(field.type()) && !quotedNumber)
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
        if (format.defensive() && field.type() instanceof DataType.Int(int bits, boolean signed) && bits == Long.SIZE) {
            return new SafeIntegerPrinter(signed);
        }
        var strings = new TextPrinter(escapes);
        if (field.type() instanceof DataType.Binary) {
            return new Respelling(Spellers::base64, strings);
        }
        TimestampFormat timestamp = format.values().timestamps().get(field.name());
        return timestamp == null
                ? Objects.<CellPrinter>requireNonNullElse(values.of(field.type()), strings)
                : Respelling.of(timestamp, strings);
    }

    @Override
    public void format(Batch batch, ByteOutput out) {
        rows.print(batch, out);
    }
}
