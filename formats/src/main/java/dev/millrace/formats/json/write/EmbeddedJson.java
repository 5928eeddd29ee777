package dev.millrace.formats.json.write;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.print.Respelling;
import java.util.List;

/// Spells a string that holds JSON as a JSON column would store it: checked, and without white space.
final class EmbeddedJson implements Respelling.Speller {
    private final BytesColumn compact;
    private final ValueParser parser;

    EmbeddedJson() {
        var oneValue = new Batch(new Schema(List.of(new Field("value", DataType.JSON, false))));
        oneValue.reset(1);
        this.compact = (BytesColumn) oneValue.column(0);
        this.parser = ValueParser.of(DataType.JSON, null, compact);
    }

    @Override
    public void spell(Column column, int row, ByteOutput out) {
        var strings = (BytesColumn) column;
        parser.begin(strings.data());
        parser.parse(strings.data(), strings.starts()[row], strings.ends()[row], 0);
        out.write(compact.data(), compact.starts()[0], compact.ends()[0] - compact.starts()[0]);
    }
}
