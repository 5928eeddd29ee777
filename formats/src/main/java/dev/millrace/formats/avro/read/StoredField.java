package dev.millrace.formats.avro.read;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import java.util.List;
import java.util.stream.IntStream;

/// One field of a file's rows.
///
/// @param value its type without the union that makes it nullable
/// @param branches of that union, or 0 if there is none
/// @param nullBranch the one that stands for null, or -1
record StoredField(String name, AvroType value, int branches, int nullBranch) {
    static List<StoredField> allOf(AvroType row) {
        return IntStream.range(0, row.parts.size())
                .mapToObj(index -> of(row.names.get(index), row.parts.get(index)))
                .toList();
    }

    private static StoredField of(String name, AvroType type) {
        List<AvroType> values = type.parts.stream()
                .filter(part -> part.kind != AvroType.Kind.NULL)
                .toList();
        if (type.kind != AvroType.Kind.UNION || values.size() != 1 || type.parts.size() > 2) {
            return new StoredField(name, type, 0, -1);
        }
        int nullBranch = type.parts.size() == 1 ? -1 : 1 - type.parts.indexOf(values.getFirst());
        return new StoredField(name, values.getFirst(), type.parts.size(), nullBranch);
    }

    /// A field that cannot be read is listed as a string, and refused only if it is needed.
    Field field() {
        try {
            List<AvroType> choices = value.kind == AvroType.Kind.UNION ? value.parts : List.of(value);
            boolean nullable =
                    nullBranch >= 0 || choices.stream().anyMatch(choice -> choice.kind == AvroType.Kind.NULL);
            return new Field(name, Meanings.of(value).type(), nullable);
        } catch (Flaw _) {
            return new Field(name, DataType.STRING, true);
        }
    }
}
