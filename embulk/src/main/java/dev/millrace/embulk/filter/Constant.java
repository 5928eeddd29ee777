package dev.millrace.embulk.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.print.TextCells;
import dev.millrace.formats.print.ValueStyle;
import dev.millrace.formats.value.TimestampFormat;

/// A value that a config spells. As a change it takes the place of all a column's values.
record Constant(String text, ColumnType type, TimestampFormat format) implements Change {
    /// Refuses a text that is no value of the type.
    Constant {
        var _ = parse(text, type, format);
    }

    static Constant of(Value value, ColumnType type, TimestampFormat format) {
        return value.parse(text -> new Constant(text, type, format));
    }

    private static Column parse(String text, ColumnType type, TimestampFormat format) {
        Cast cast = new Typecast("", ColumnType.STRING, type, format, false).cast();
        return cast.apply(TextCells.of(text), 1, (_, fault) -> {
            throw new UsageException(Messages.quote(text) + " " + fault.problem());
        });
    }

    /// A column of one row.
    Column column() {
        return parse(text, type, format);
    }

    /// The value's usual spelling, as a number or as JSON has it.
    String spelling() {
        var out = new ByteOutput();
        Spellers.of(type.type(), ValueStyle.Numbers.JAVA).spell(column(), 0, out);
        return new String(out.toByteArray(), UTF_8);
    }

    /// The change that takes the place of nulls only.
    Change forNulls() {
        return (_, _) -> new NullFilling(column(), type.type());
    }

    @Override
    public Step start(JobContext context, Cast.Failures refusals) {
        Column value = column();
        Column copies = Column.of(type.type());
        return new Step() {
            private int filled;

            @Override
            public Column apply(Column column, int rows) {
                if (rows > filled) {
                    copies.gather(value, new int[rows], 0, rows);
                    filled = rows;
                }
                return copies;
            }
        };
    }
}
