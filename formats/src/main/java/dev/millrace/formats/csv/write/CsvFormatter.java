package dev.millrace.formats.csv.write;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.print.RowPrinter;
import dev.millrace.formats.print.TextCells;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Writes the header and the records of delimited text, for one thread.
final class CsvFormatter implements OutputFormat.Formatter {
    private final CsvOutput.Header header;
    private final Schema schema;
    private final CsvLayout layout;
    private final RowPrinter rows;

    CsvFormatter(CsvOutput format, Schema schema) {
        format.values().check(schema);
        this.header = format.header();
        this.schema = schema;
        this.layout = new CsvLayout(format);
        this.rows = layout.rows(schema, format.values().timestamps());
    }

    @Override
    public void header(ByteOutput out) {
        List<Map.Entry<String, String>> labels = schema.fields().stream()
                .flatMap(field -> layout.labels(field).stream())
                .toList();
        if (header != CsvOutput.Header.NONE) {
            writeLabels(labels.stream().map(Map.Entry::getKey).toList(), out);
        }
        if (header == CsvOutput.Header.NAMES_AND_TYPES) {
            writeLabels(labels.stream().map(Map.Entry::getValue).toList(), out);
        }
    }

    private void writeLabels(List<String> labels, ByteOutput out) {
        var strings = new Schema(IntStream.rangeClosed(1, labels.size())
                .mapToObj(position -> new Field(Integer.toString(position), DataType.STRING, false))
                .toList());
        layout.rows(strings, Map.of())
                .print(new Batch(strings, labels.stream().map(TextCells::of).toArray(Column[]::new), 1), out);
    }

    @Override
    public void format(Batch batch, ByteOutput out) {
        rows.print(batch, out);
    }
}
