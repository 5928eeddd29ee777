package dev.millrace.formats.csv.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.ClickHouseTypeNames;
import dev.millrace.formats.print.RowPrinter;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;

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
        if (header != CsvOutput.Header.NONE) {
            writeLabels(Field::name, out);
        }
        if (header == CsvOutput.Header.NAMES_AND_TYPES) {
            writeLabels(ClickHouseTypeNames::of, out);
        }
    }

    private void writeLabels(Function<Field, String> label, ByteOutput out) {
        var labels = new Batch(new Schema(schema.names().stream()
                .map(name -> new Field(name, DataType.STRING, false))
                .toList()));
        labels.reset(1);
        for (int index = 0; index < schema.size(); index++) {
            byte[] text = label.apply(schema.field(index)).getBytes(UTF_8);
            var column = (BytesColumn) labels.column(index);
            column.setData(Arrays.copyOf(text, text.length + Words.PADDING));
            column.starts()[0] = 0;
            column.ends()[0] = text.length;
        }
        layout.rows(labels.schema(), Map.of()).print(labels, out);
    }

    @Override
    public void format(Batch batch, ByteOutput out) {
        rows.print(batch, out);
    }
}
