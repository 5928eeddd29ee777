package dev.millrace.formats.print;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.TimestampFormat;
import java.util.Arrays;
import java.util.Base64;

/// Ways to spell one value at a time, each for one thread.
public final class Spellers {
    private Spellers() {}

    public static Respelling.Speller of(TimestampFormat format) {
        TimestampFormat.Printer printer = format.newPrinter();
        return (column, row, out) -> {
            var instants = (InstantColumn) column;
            printer.print(instants.seconds()[row], instants.nanos()[row], out);
        };
    }

    public static Respelling.Speller of(ValuePrinter values) {
        var cell = new Cells();
        return (column, row, out) -> {
            cell.open(row, row + 1, values.maxLength() + Cells.SLACK);
            values.print(column, cell);
            out.write(cell.text(), 0, cell.start(row));
        };
    }

    /// The text of a type. Those that are held as bytes stand for themselves.
    public static Respelling.Speller of(DataType type, ValueStyle.Numbers numbers) {
        ValuePrinter values = new ValuePrinters(numbers, ValuePrinters.NonFinite.BARE).of(type);
        return values == null ? Spellers::verbatim : of(values);
    }

    private static void verbatim(Column column, int row, ByteOutput out) {
        var bytes = (BytesColumn) column;
        out.write(bytes.data(), bytes.starts()[row], bytes.ends()[row] - bytes.starts()[row]);
    }

    /// Spells bytes in the standard alphabet, with padding.
    public static void base64(Column column, int row, ByteOutput out) {
        var bytes = (BytesColumn) column;
        out.write(Base64.getEncoder().encode(Arrays.copyOfRange(bytes.data(), bytes.starts()[row], bytes.ends()[row])));
    }
}
