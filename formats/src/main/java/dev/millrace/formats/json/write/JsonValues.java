package dev.millrace.formats.json.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.print.Replacer;
import dev.millrace.formats.print.Respelling;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.print.ValuePrinter;
import dev.millrace.formats.print.ValuePrinters;
import dev.millrace.formats.print.ValueStyle;

/// Spells single values within JSON, for the formats that carry their nested columns so. A value reads as it does in a
/// column of NDJSON. Each speller is for one thread.
public final class JsonValues {
    /// The most JSON that one column of a batch may hold. A few stored bytes can stand for any amount of it.
    public static final int MAX_BYTES = 256 << 20;

    private static final Replacer ESCAPES = JsonEscapes.of(false, false);
    private static final int MAX_ESCAPE_BYTES = 6;
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private JsonValues() {}

    public static Respelling.Speller of(DataType type) {
        ValuePrinter printer =
                new ValuePrinters(ValueStyle.Numbers.STANDARD, ValuePrinters.NonFinite.QUOTED_IN_FULL).of(type);
        if (printer != null) {
            return DataType.isBare(type) ? Spellers.of(printer) : quoted(Spellers.of(printer));
        }
        return switch (type) {
            case DataType.Json _ -> Spellers.of(type, ValueStyle.Numbers.STANDARD);
            case DataType.Binary _ -> quoted(Spellers::base64);
            default ->
                (column, row, out) -> {
                    var strings = (BytesColumn) column;
                    string(strings.data(), strings.starts()[row], strings.ends()[row], out);
                };
        };
    }

    private static Respelling.Speller quoted(Respelling.Speller speller) {
        return (column, row, out) -> {
            out.write((byte) '"');
            speller.spell(column, row, out);
            out.write((byte) '"');
        };
    }

    /// Appends valid UTF-8, from a padded array, as a string.
    public static void string(byte[] data, int start, int end, ByteOutput out) {
        out.write((byte) '"');
        for (int from = start; from < end; from += Short.MAX_VALUE) {
            int length = Math.min(Short.MAX_VALUE, end - from);
            out.setSize(ESCAPES.copy(data, from, from + length, out.reserve(MAX_ESCAPE_BYTES * length), out.size()));
        }
        out.write((byte) '"');
    }

    /// What stands before the value of a member.
    public static byte[] key(String name) {
        return ('"' + ESCAPES.replace(name) + "\":").getBytes(UTF_8);
    }

    public static void writeNull(ByteOutput out) {
        out.write(NULL);
    }
}
