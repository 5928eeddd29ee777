package dev.millrace.formats.guess;

import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.read.HeaderNames;
import dev.millrace.formats.csv.read.SampleRecord;
import dev.millrace.formats.infer.ColumnEvidence;
import dev.millrace.formats.infer.InferredColumn;
import dev.millrace.formats.infer.Typing;
import dev.millrace.formats.parse.Notation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
/// Finds how the values of declared columns are written.

final class DeclaredColumns {
    private DeclaredColumns() {}

    /// Whether the records fill the declared columns, with no comma in a number and no date that ends in its year.
    static boolean arePlain(Schema declared, Top top) {
        for (SampleRecord record : top.table()) {
            if (record.width() != declared.size() || 2 * record.filled() <= record.width()) {
                return false;
            }
            for (SampleRecord.Cell cell : record.cells()) {
                if (startsLocally(cell)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean startsLocally(SampleRecord.Cell cell) {
        int marks = 0;
        for (int at = cell.start(); at < cell.end() && cell.data()[at] <= '9'; at++) {
            byte next = cell.data()[at];
            boolean mark = at > cell.start() && next >= '-' && next <= '/';
            if (next == ',' || (mark && ++marks == 2 && at - cell.start() <= "31/01".length())) {
                return true;
            }
        }
        return false;
    }

    /// @param named whether the table starts with the columns' names
    static List<InferredColumn> describe(
            ReadOptions stated, Schema declared, Top top, boolean named, String delimiter) {
        List<Integer> places = named
                ? HeaderNames.places(declared.names(), top.table().getFirst().texts())
                : IntStream.range(0, declared.size()).boxed().toList();
        List<ColumnEvidence> evidence = new ArrayList<>();
        for (Field field : declared.fields()) {
            var seen = new ColumnEvidence();
            int place = places.get(evidence.size());
            for (SampleRecord record : hasNotation(field.type()) ? top.table() : List.<SampleRecord>of()) {
                // The name in a header would make the column text.
                if (record.width() == top.width() && place < record.width()) {
                    SampleRecord.Cell cell = record.cells().get(place);
                    seen.addUnlessText(cell.data(), cell.start(), cell.end());
                }
            }
            evidence.add(seen);
        }
        var typing = new Typing(stated, evidence, delimiter);
        return IntStream.range(0, declared.size())
                .mapToObj(column -> {
                    Field field = declared.field(column);
                    Notation found = typing.notation(evidence.get(column));
                    boolean applies = hasNotation(field.type()) || field.type() instanceof DataType.Int;
                    Notation notation =
                            applies ? new Notation(found.numbers(), found.dates(), false) : Notation.STANDARD;
                    return new InferredColumn(field, notation, "", null);
                })
                .toList();
    }

    private static boolean hasNotation(DataType type) {
        return type instanceof DataType.Floating
                || type instanceof DataType.Decimal
                || type instanceof DataType.Date
                || type instanceof DataType.DateTime;
    }
}
