package dev.millrace.formats.csv.read;

import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Seams;
import java.util.Arrays;
import java.util.List;

/// Makes a string column of each field of the first record, named by its place.
final class TextColumns {
    private TextColumns() {}

    static Schema of(CsvInput input, InputFormat.Head head) {
        int length = head.bytes().length;
        byte[] data = Arrays.copyOf(head.bytes(), length + Words.PADDING);
        List<Preamble.Row> rows =
                new Preamble(input).firstRows(new Diagnosis.Text(head.object(), data, 0, length, 1, head.whole()));
        if (rows.isEmpty()) {
            throw Seams.noRecordIn(head, "well-formed record after any skipped lines");
        }
        Preamble.Row first = rows.getFirst();
        String encoding = new Hints(input).forEncoding(data, first.start(), first.end());
        if (encoding != null) {
            throw new BadRecordException(
                    new BadRecordException.Position(head.object(), first.line(), 1, null),
                    "cannot take the columns from " + Messages.quote(data, first.start(), first.end()),
                    encoding);
        }
        return CsvInput.textColumns(CsvInput.positionalNames(first.fields().size()));
    }
}
