package dev.millrace.formats.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.bytes.Words;
import java.util.Arrays;

/// Lets text that is no part of a batch be printed like a value.
public final class TextCells {
    private TextCells() {}

    /// A column of one row.
    public static BytesColumn of(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        var column = new BytesColumn();
        column.reset(1);
        column.setData(Arrays.copyOf(bytes, bytes.length + Words.PADDING));
        column.ends()[0] = bytes.length;
        return column;
    }
}
