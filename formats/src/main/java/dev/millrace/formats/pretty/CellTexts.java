package dev.millrace.formats.pretty;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.print.Respelling;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.print.ValueStyle;
import java.util.ArrayList;
import java.util.List;

/// Carries the text of each value from the workers to the ordered writer, as its length and its bytes.
final class CellTexts {
    private static final int NULL_LENGTH = -1;
    private static final String NULL_TEXT = "ᴺᵁᴸᴸ";

    private final List<Respelling.Speller> spellers;

    CellTexts(Schema schema, ValueStyle.Numbers numbers) {
        this.spellers = schema.fields().stream()
                .map(field -> Spellers.of(field.type(), numbers))
                .toList();
    }

    void write(Batch batch, int rows, ByteOutput out) {
        for (int row = 0; row < rows; row++) {
            for (int index = 0; index < spellers.size(); index++) {
                Column column = batch.column(index);
                int start = out.size() + Integer.BYTES;
                out.reserve(Integer.BYTES);
                out.setSize(start);
                if (!column.isNull(row)) {
                    spellers.get(index).spell(column, row, out);
                }
                Words.putInt(out.array(), start - Integer.BYTES, column.isNull(row) ? NULL_LENGTH : out.size() - start);
            }
        }
    }

    /// Returns the first rows that were written, as visible text.
    static List<List<String>> read(ByteOutput encoded, int rows, int columns) {
        List<List<String>> texts = new ArrayList<>();
        int position = 0;
        while (texts.size() < rows) {
            List<String> row = new ArrayList<>();
            while (row.size() < columns) {
                int length = Words.getInt(encoded.array(), position);
                int start = position + Integer.BYTES;
                position = start + Math.max(0, length);
                row.add(length == NULL_LENGTH ? NULL_TEXT : TerminalText.visible(encoded.array(), start, position));
            }
            texts.add(row);
        }
        return texts;
    }
}
