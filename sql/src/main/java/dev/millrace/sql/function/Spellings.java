package dev.millrace.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.print.ValueStyle;

/// The text of single values, as ClickHouse prints them.
public final class Spellings {
    private Spellings() {}

    public static String of(DataType type, Column column, int row) {
        var text = new ByteOutput();
        Spellers.of(type, ValueStyle.Numbers.CLICKHOUSE).spell(column, row, text);
        return new String(text.toByteArray(), UTF_8);
    }
}
