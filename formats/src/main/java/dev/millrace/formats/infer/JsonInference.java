package dev.millrace.formats.infer;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.json.read.NdjsonInput;
import java.util.List;
import java.util.stream.IntStream;

/// A column for each key in the sample, in the order of their first appearance.
record JsonInference(NdjsonInput input) implements Inference {
    @Override
    public Schema infer(InputFormat.Head head) {
        List<String> keys = input.schema(() -> head).names();
        var asJson = new Schema(
                keys.stream().map(key -> new Field(key, DataType.JSON, true)).toList());
        Batch sample = Sample.read(reading(asJson), asJson, head);
        return new Schema(IntStream.range(0, keys.size())
                .mapToObj(index -> ClickHouseTypes.field(
                        keys.get(index), evidence((BytesColumn) sample.column(index), sample.rows())))
                .toList());
    }

    @Override
    public InputFormat reading(Schema schema) {
        return new NdjsonInput(schema, input.allowed(), input.remedies(), true);
    }

    private static ColumnEvidence evidence(BytesColumn values, int rows) {
        var evidence = new ColumnEvidence();
        byte[] data = values.data();
        for (int row = 0; row < rows; row++) {
            if (!values.isNull(row)) {
                evidence.addJson(data, values.starts()[row], values.ends()[row]);
            }
        }
        return evidence;
    }
}
