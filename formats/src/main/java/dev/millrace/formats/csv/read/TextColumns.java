package dev.millrace.formats.csv.read;

import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Finds the columns of an input whose every column is a string. Where the first record may not be what it seems, the
/// user is asked rather than a row or a column being misread.
final class TextColumns {
    private static final Pattern NUMBER_OR_DATE = Pattern.compile("[-+]?\\d[-+\\d.:/ T]*+");

    private TextColumns() {}

    static Schema of(CsvInput input, InputFormat.Head head) {
        int length = head.bytes().length;
        byte[] data = Arrays.copyOf(head.bytes(), length + Words.PADDING);
        List<Preamble.Row> rows =
                new Preamble(input).firstRows(new Diagnosis.Text(head.object(), data, 0, length, 1, head.whole()));
        if (rows.isEmpty()) {
            throw new JobException(
                    head.object() + " names no columns: after any skipped lines, it has no record, or a malformed one");
        }
        Preamble.Row first = rows.getFirst();
        List<String> names = new ArrayList<>(first.fields());
        boolean named = input.layout().header() != CsvInput.Header.NONE;
        String doubt = doubt(input, first, data);
        if (doubt != null) {
            throw new BadRecordException(
                    new BadRecordException.Position(head.object(), first.line(), 1, null),
                    "cannot take the columns from " + Messages.quote(data, first.start(), first.end()),
                    doubt);
        }
        while (named && names.size() > 1 && names.getLast().isBlank()) {
            names.removeLast();
        }
        return new Schema(IntStream.range(0, names.size())
                .mapToObj(i -> named && !names.get(i).isBlank() ? names.get(i).strip() : CsvInput.positionalName(i))
                .map(name -> new Field(name, DataType.STRING, true))
                .toList());
    }

    private static @Nullable String doubt(CsvInput input, Preamble.Row first, byte[] data) {
        var hints = new Hints(input);
        List<String> fields = first.fields();
        String encoding = hints.forEncoding(data, first.start(), first.end());
        if (encoding != null || input.layout().header() != CsvInput.Header.DETECT) {
            return encoding;
        }
        String insist = hints.advise(CsvInput.Option.HEADER, "if it is the header, use {}");
        if (fields.size() == 1) {
            return Optional.ofNullable(hints.forOtherDelimiter(fields.getFirst(), 2))
                    .map(advice -> advice + "; " + insist)
                    .orElse(null);
        }
        if (fields.stream().filter(field -> !field.isBlank()).count() <= 1) {
            return Hints.join(hints.forTitle(), insist);
        }
        return fields.stream().anyMatch(NUMBER_OR_DATE.asMatchPredicate())
                ? Hints.join(hints.advise(CsvInput.Option.NO_HEADER, "if it is data, use {}"), insist)
                : null;
    }
}
