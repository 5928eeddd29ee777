package dev.millrace.formats.print;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.error.Messages;
import dev.millrace.formats.value.BadValue;
import org.jspecify.annotations.Nullable;

/// Prints strings with their special characters replaced.
public final class TextPrinter implements CellPrinter {
    private final Replacer escapes;
    private final @Nullable Literal nullText;

    public TextPrinter(Replacer escapes) {
        this(escapes, null);
    }

    /// @param nullText what no value may come out as, because it would be read as null
    public TextPrinter(Replacer escapes, @Nullable Literal nullText) {
        this.escapes = escapes;
        this.nullText = nullText;
    }

    /// Refuses a printed value that would be read as null.
    public static void checkNotNull(Literal nullText, byte[] text, int start, int end) {
        if (nullText.matches(text, start, end)) {
            throw new BadValue(
                    "would be written as " + Messages.quote(text, start, end) + ", and so would null",
                    "choose another text for null, or another quote policy");
        }
    }

    @Override
    public long prepare(Column column, int rows) {
        return escapes.maxLength((BytesColumn) column, rows);
    }

    @Override
    public void print(Column column, Cells cells) {
        var strings = (BytesColumn) column;
        byte[] data = strings.data();
        int[] starts = strings.starts();
        int[] ends = strings.ends();
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            int at = cells.start(row);
            int end = escapes.copy(data, starts[row], ends[row], text, at);
            if (nullText != null) {
                checkNotNull(nullText, text, at, end);
            }
            cells.finish(row, end);
        }
    }
}
