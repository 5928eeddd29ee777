package dev.millrace.formats.csv.write;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.ClickHouseTypeNames;
import dev.millrace.formats.print.CellPrinter;
import dev.millrace.formats.print.Literal;
import dev.millrace.formats.print.Replacer;
import dev.millrace.formats.print.Respelling;
import dev.millrace.formats.print.RowPrinter;
import dev.millrace.formats.print.TextPrinter;
import dev.millrace.formats.print.ValuePrinter;
import dev.millrace.formats.print.ValuePrinters;
import dev.millrace.formats.value.TimestampFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Chooses how each column of a schema is printed in one dialect.
final class CsvLayout {
    private final CsvOutput format;
    private final ValuePrinters values;
    private final Replacer firstEscapes;
    private final Replacer laterEscapes;
    private final CellPrinter quotingWhereNeeded;

    CsvLayout(CsvOutput format) {
        this.format = format;
        this.values = new ValuePrinters(format.values().numbers(), ValuePrinters.NonFinite.BARE);
        this.firstEscapes = CsvEscapes.of(format, true);
        this.laterEscapes = CsvEscapes.of(format, false);
        this.quotingWhereNeeded = format.quoting().quotes()
                ? new QuotingPrinter(format, CsvEscapes.needingQuotes(format), laterEscapes)
                : new TextPrinter(laterEscapes);
    }

    RowPrinter rows(Schema schema, Map<String, TimestampFormat> timestamps) {
        List<RowPrinter.Layout> columns = new ArrayList<>();
        for (Field field : schema.fields()) {
            TimestampFormat timestamp = timestamps.get(field.name());
            boolean quoted = format.quoting() == CsvOutput.Quoting.ALL
                    || (format.quoting() == CsvOutput.Quoting.TEXT && !ValuePrinters.isBare(field.type()));
            String quote = quoted && !isSpread(field) ? format.quote() : "";
            String nullText = nullBetween(quote);
            CellPrinter strings = strings(field, quoted, nullText, columns.isEmpty() ? firstEscapes : laterEscapes);
            CellPrinter printer =
                    timestamp == null ? printer(field.type(), nullText, strings) : Respelling.of(timestamp, strings);
            String separator = columns.size() == schema.size() - 1 ? format.newline() : format.delimiter();
            columns.add(new RowPrinter.Layout(printer, quote, format.nullText(), separator));
        }
        return new RowPrinter("", columns);
    }

    /// The name and the type of each field that a column takes.
    List<Map.Entry<String, String>> labels(Field field) {
        String type = ClickHouseTypeNames.of(field);
        return isSpread(field) ? TupleFields.labels(field.name(), type) : List.of(Map.entry(field.name(), type));
    }

    private boolean isSpread(Field field) {
        return format.quoting() == CsvOutput.Quoting.TEXT
                && ClickHouseTypeNames.holdsLiterals(field)
                && ClickHouseTypeNames.isTuple(ClickHouseTypeNames.of(field));
    }

    /// The text that reads as null once `quote` is on both its sides, if there is one.
    private @Nullable String nullBetween(String quote) {
        String text = format.nullText();
        boolean enclosed = text.length() >= 2 * quote.length() && text.startsWith(quote) && text.endsWith(quote);
        return enclosed ? text.substring(quote.length(), text.length() - quote.length()) : null;
    }

    private CellPrinter strings(Field field, boolean quoted, @Nullable String nullText, Replacer escapes) {
        if (isSpread(field)) {
            return new Respelling(new TupleFields(format, escapes), new TextPrinter(Replacer.NONE));
        }
        if (format.quoting() == CsvOutput.Quoting.BACKSLASH_SEQUENCES && ClickHouseTypeNames.holdsLiterals(field)) {
            return new TextPrinter(Replacer.NONE);
        }
        if (format.quoting().quotes() && !quoted) {
            return quotingWhereNeeded;
        }
        boolean checked = field.nullable() && format.quoting() != CsvOutput.Quoting.VERBATIM;
        return new TextPrinter(escapes, checked && nullText != null ? new Literal(nullText) : null);
    }

    /// Numbers, dates and the like are treated as strings only in the rare dialect that they can clash with.
    private CellPrinter printer(DataType type, @Nullable String nullText, CellPrinter strings) {
        ValuePrinter printer = values.of(type);
        if (printer == null) {
            return strings;
        }
        boolean clashes = printer.mayPrint(format.delimiter())
                || printer.mayPrint(format.quote())
                || printer.mayPrint(format.escape())
                || (nullText != null && printer.mayPrint(nullText));
        return clashes ? Respelling.of(printer, strings) : printer;
    }
}
