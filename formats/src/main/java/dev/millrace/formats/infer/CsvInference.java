package dev.millrace.formats.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.read.CsvInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// Finds the header and the types of delimited text. As in ClickHouse, a first record of distinct texts is a header
/// only if some column below it holds something other than text.
record CsvInference(CsvInput input) implements Inference {
    /// How much wider than the first record a later one is seen to be, where records may differ in width.
    private static final int SPARE_COLUMNS = 100;

    @Override
    public Schema infer(InputFormat.Head head) {
        int width = input.with(null, CsvInput.Header.NONE).schema(() -> head).size();
        int spare = input.layout().extraColumns() ? SPARE_COLUMNS : 0;
        Schema texts = CsvInput.textColumns(CsvInput.positionalNames(width + spare));
        Batch sample = Sample.read(input.with(texts, CsvInput.Header.NONE), texts, head);
        List<String> names = IntStream.range(0, width)
                .mapToObj(index ->
                        text(sample, index, 0).isEmpty() ? CsvInput.positionalName(index) : text(sample, index, 0))
                .toList();
        return switch (input.layout().header()) {
            case NAMES_AND_TYPES -> stated(names, sample, head.object());
            case NAMES, PRESENT, SOME_NAMES -> typed(names, sample, 1);
            case DETECT -> isHeader(names, sample) ? typed(names, sample, 1) : unnamed(width, sample);
            case NONE -> unnamed(width, sample);
        };
    }

    @Override
    public InputFormat reading(Schema schema) {
        boolean named = IntStream.range(0, schema.size())
                .anyMatch(index -> !schema.field(index).name().equals(CsvInput.positionalName(index)));
        CsvInput.Header header = input.layout().header();
        CsvInput typed = input.with(schema, named && header == CsvInput.Header.DETECT ? CsvInput.Header.NAMES : header);
        return header == CsvInput.Header.NAMES_AND_TYPES ? typed : typed.guessing();
    }

    private boolean isHeader(List<String> names, Batch sample) {
        return Set.copyOf(names).size() == names.size()
                && IntStream.range(0, names.size())
                        .noneMatch(index -> evidence(sample, index, 0, 1).looksTyped())
                && IntStream.range(0, names.size())
                        .anyMatch(index -> !text(sample, index, 0).isEmpty()
                                && evidence(sample, index, 1, sample.rows()).looksTyped());
    }

    private Schema unnamed(int firstWidth, Batch sample) {
        int width = sample.schema().size();
        while (width > firstWidth
                && evidence(sample, width - 1, 0, sample.rows()).isEmpty()) {
            width--;
        }
        return typed(sample.schema().names().subList(0, width), sample, 0);
    }

    private Schema typed(List<String> names, Batch sample, int firstRow) {
        return new Schema(IntStream.range(0, names.size())
                .mapToObj(index ->
                        ClickHouseTypes.field(names.get(index), evidence(sample, index, firstRow, sample.rows())))
                .toList());
    }

    private static Schema stated(List<String> names, Batch sample, String object) {
        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            String type = sample.rows() > 1 ? text(sample, fields.size(), 1) : "";
            try {
                Field parsed = Schema.parse("c " + type).field(0);
                fields.add(new Field(name, parsed.type(), parsed.nullable(), new Field.Declared(type, false)));
            } catch (UsageException e) {
                throw new JobException(
                        "cannot take the type " + Messages.quote(type) + " of column " + Messages.quote(name)
                                + " from the header of " + object + "; declare the structure",
                        e);
            }
        }
        return new Schema(fields);
    }

    private ColumnEvidence evidence(Batch sample, int column, int from, int to) {
        var evidence = new ColumnEvidence();
        var values = (BytesColumn) sample.column(column);
        byte[] data = values.data();
        String quote = input.dialect().quote();
        for (int row = from; row < to; row++) {
            if (values.isNull(row)) {
                continue;
            }
            int start = values.starts()[row];
            int end = values.ends()[row];
            // A value is a span of the input, so a closing quote stands right after it.
            if (!quote.isEmpty() && data[end] == quote.charAt(0)) {
                evidence.addQuoted(data, start, end);
            } else if (start < end) {
                evidence.addBare(data, start, end, false);
            }
        }
        return evidence;
    }

    private static String text(Batch sample, int column, int row) {
        var values = (BytesColumn) sample.column(column);
        return values.isNull(row)
                ? ""
                : new String(values.data(), values.starts()[row], values.ends()[row] - values.starts()[row], UTF_8)
                        .strip();
    }
}
