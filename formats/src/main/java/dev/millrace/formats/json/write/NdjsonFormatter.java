package dev.millrace.formats.json.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.ClickHouseTypeNames;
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
import java.util.function.Function;
import java.util.stream.Collectors;

/// Writes rows as JSON objects, for one thread.
final class NdjsonFormatter implements OutputFormat.Formatter {
    private final NdjsonOutput format;
    private final Replacer escapes;
    private final ValuePrinters values;
    private final Schema schema;
    private final boolean arrays;
    private final String rowStart;
    private final RowPrinter rows;

    NdjsonFormatter(NdjsonOutput format, Schema schema) {
        format.values().check(schema);
        ColumnOptions.check(format.jsonColumns(), schema, "embedded as JSON", NdjsonFormatter::mayHoldJson);
        this.format = format;
        this.schema = schema;
        this.arrays = format.style().rows() != NdjsonOutput.Rows.OBJECTS;
        this.escapes = JsonEscapes.of(format.scriptSafe(), format.style().bareSlashes());
        this.values = new ValuePrinters(
                format.values().numbers(),
                format.scriptSafe() ? ValuePrinters.NonFinite.QUOTED : ValuePrinters.NonFinite.QUOTED_IN_FULL);
        List<Field> fields = schema.fields();
        int firstKept = (int) fields.stream().takeWhile(this::isOptional).count();
        List<RowPrinter.Layout> columns = new ArrayList<>();
        for (int index = 0; index < fields.size(); index++) {
            Field field = fields.get(index);
            int next = index + 1;
            String separator = next < fields.size()
                    ? lead(fields.get(next), next > firstKept)
                    : (arrays ? "]" : "}") + format.newline();
            boolean leading = index < firstKept && firstKept < fields.size();
            columns.add(
                    isOptional(field)
                            ? new RowPrinter.Layout(new OptionalMember(key(field), leading), "", "", separator)
                            : layout(field, separator));
        }
        this.rowStart = (arrays ? "[" : "{") + lead(fields.getFirst(), false);
        this.rows = new RowPrinter(rowStart, columns);
    }

    @Override
    public void header(ByteOutput out) {
        if (arrays && format.style().rows() != NdjsonOutput.Rows.ARRAYS) {
            writeLabels(Field::name, out);
        }
        if (format.style().rows() == NdjsonOutput.Rows.ARRAYS_AFTER_NAMES_AND_TYPES) {
            writeLabels(ClickHouseTypeNames::of, out);
        }
    }

    private void writeLabels(Function<Field, String> label, ByteOutput out) {
        out.write(schema.fields().stream()
                .map(label)
                .map(escapes::replace)
                .collect(Collectors.joining("\", \"", "[\"", "\"]" + format.newline()))
                .getBytes(UTF_8));
    }

    @Override
    public void signature(ByteOutput out) {
        int start = out.size();
        header(out);
        if (out.size() == start) {
            out.write(rowStart.getBytes(UTF_8));
        }
    }

    private static boolean mayHoldJson(DataType type) {
        return type instanceof DataType.Text || type instanceof DataType.Json;
    }

    private boolean isOptional(Field field) {
        return format.defensive() && field.type() instanceof DataType.Json;
    }

    /// What every row has before the column's value.
    private String lead(Field field, boolean comma) {
        if (arrays) {
            return comma ? ", " : "";
        }
        return isOptional(field) ? "" : (comma ? "," : "") + key(field);
    }

    private String key(Field field) {
        return "\"" + escapes.replace(field.name()) + "\":";
    }

    private RowPrinter.Layout layout(Field field, String separator) {
        boolean quotedNumber = switch (field.type()) {
            case DataType.Decimal _ -> format.defensive() || format.style().quotedDecimals();
            case DataType.Int integer ->
                integer.bits() == Long.SIZE && format.style().quotedLongs();
            default -> false;
        };
        boolean bare = (ValuePrinters.isBare(field.type()) && !quotedNumber)
                || field.type() instanceof DataType.Json
                || format.jsonColumns().contains(field.name());
        return new RowPrinter.Layout(printer(field), bare ? "" : "\"", "null", separator);
    }

    private CellPrinter composites(Field field, String type) {
        NdjsonOutput.Style style = format.style();
        if ((style.quotedLongs() && type.contains("Int64")) || (style.quotedDecimals() && type.contains("Decimal"))) {
            throw new UsageException("cannot put the numbers within column " + Messages.quote(field.name())
                    + " in quotes; convert them to strings, or turn the quoting off");
        }
        return new TextPrinter(JsonEscapes.ofComposite(style.bareSlashes() || !format.scriptSafe()));
    }

    private CellPrinter printer(Field field) {
        if (field.type() instanceof DataType.Json) {
            Field.Declared declared = field.declared();
            return declared != null && declared.composite()
                    ? composites(field, declared.name())
                    : new TextPrinter(Replacer.NONE);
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
