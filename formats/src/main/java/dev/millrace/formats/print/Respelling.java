package dev.millrace.formats.print;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.value.TimestampFormat;
import java.util.List;

/// Turns a column into strings and hands those to a printer of strings. This serves values whose text has no known
/// length, or may need quotes or escapes.
public final class Respelling implements CellPrinter {
    private static final Schema ONE_STRING = new Schema(List.of(new Field("text", DataType.STRING, true)));

    /// Spells single values.
    public interface Speller {
        /// Appends the text of a value that is not null, or throws a `BadValue`.
        void spell(Column column, int row, ByteOutput out);
    }

    private final Speller speller;
    private final CellPrinter strings;
    private final Batch spelled = new Batch(ONE_STRING);
    private final ByteOutput text = new ByteOutput();

    public Respelling(Speller speller, CellPrinter strings) {
        this.speller = speller;
        this.strings = strings;
    }

    public static Respelling of(TimestampFormat format, CellPrinter strings) {
        return new Respelling(Spellers.of(format), strings);
    }

    public static Respelling of(ValuePrinter values, CellPrinter strings) {
        return new Respelling(Spellers.of(values), strings);
    }

    @Override
    public long prepare(Column column, int rows) {
        spelled.reset(rows);
        text.clear();
        var target = (BytesColumn) spelled.column(0);
        for (int row = 0; row < rows; row++) {
            target.starts()[row] = text.size();
            if (!column.isNull(row)) {
                speller.spell(column, row, text);
            }
            target.ends()[row] = text.size();
        }
        target.setData(text.reserve(0));
        return strings.prepare(target, rows);
    }

    @Override
    public void print(Column column, Cells cells) {
        strings.print(spelled.column(0), cells);
    }
}
