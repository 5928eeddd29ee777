package dev.millrace.formats.avro.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.Messages;
import dev.millrace.core.type.Field;
import dev.millrace.formats.json.write.JsonValues;
import dev.millrace.formats.print.Respelling;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Spells the values of one nested field as JSON, for one thread. A record or a map is an object, and a union is the
/// value of its branch.
final class NestedJson {
    /// Takes one value, and appends it.
    private interface Writer {
        void write(Datums in, int depth);
    }

    private final String name;
    private final AvroType type;
    private final Map<AvroType, Writer> writers = new HashMap<>();
    private final ByteOutput json = new ByteOutput();

    /// Throws a [Flaw] that names any type within it which no column can hold.
    NestedJson(String name, AvroType type) {
        this.name = name;
        this.type = type;
        Deque<AvroType> pending = new ArrayDeque<>(List.of(type));
        while (!pending.isEmpty()) {
            AvroType next = pending.remove();
            if (!writers.containsKey(next)) {
                writers.put(next, newWriter(next));
                pending.addAll(next.parts);
            }
        }
    }

    /// Starts a batch.
    void begin() {
        json.clear();
    }

    void read(Datums in, BytesColumn column, int row) {
        AvroType value = type.kind == AvroType.Kind.UNION ? branch(type, in) : type;
        if (value.kind == AvroType.Kind.NULL) {
            column.setNull(row);
        }
        column.starts()[row] = json.size();
        write(value, in, 0);
        column.ends()[row] = json.size();
        column.setData(json.array());
    }

    private void write(AvroType value, Datums in, int depth) {
        in.enter(depth);
        if (json.size() > JsonValues.MAX_BYTES) {
            throw new Flaw("column " + Messages.quote(name) + " takes over " + (JsonValues.MAX_BYTES >> 20)
                    + " MiB of JSON for one block, which is not supported");
        }
        requireNonNull(writers.get(value)).write(in, depth + 1);
    }

    private Writer newWriter(AvroType value) {
        return switch (value.kind) {
            case NULL -> (_, _) -> JsonValues.writeNull(json);
            case UNION -> (in, depth) -> write(branch(value, in), in, depth);
            case RECORD -> fields(value);
            case ARRAY -> items('[', ']', (in, depth) -> write(value.parts.getFirst(), in, depth));
            case MAP -> {
                Writer key = single(new AvroType(AvroType.Kind.STRING, Map.of()));
                yield items('{', '}', (in, depth) -> {
                    key.write(in, depth);
                    json.write((byte) ':');
                    write(value.parts.getFirst(), in, depth);
                });
            }
            default -> single(value);
        };
    }

    private static AvroType branch(AvroType union, Datums in) {
        return union.parts.get(in.readIndex(union.parts.size()));
    }

    private Writer fields(AvroType record) {
        List<byte[]> keys = record.names.stream().map(JsonValues::key).toList();
        return (in, depth) -> {
            json.write((byte) '{');
            for (int i = 0; i < keys.size(); i++) {
                if (i > 0) {
                    json.write((byte) ',');
                }
                json.write(keys.get(i));
                write(record.parts.get(i), in, depth);
            }
            json.write((byte) '}');
        };
    }

    /// Items come in runs. A negative count is followed by the size of its run.
    private Writer items(char open, char close, Writer item) {
        return (in, depth) -> {
            json.write((byte) open);
            int start = json.size();
            for (long count = in.readLong(); count != 0; count = in.readLong()) {
                if (count < 0) {
                    in.readLong();
                }
                for (long left = Math.abs(count); left != 0; left--) {
                    if (json.size() > start) {
                        json.write((byte) ',');
                    }
                    item.write(in, depth);
                }
            }
            json.write((byte) close);
        };
    }

    /// A value is read as a column of one row, so that it has the same meaning and checks as at the top.
    private Writer single(AvroType value) {
        var field = new Field(name, Meanings.of(value).type(), false);
        var reader = new FieldReader(new StoredField(name, value, 0, -1), field);
        Respelling.Speller speller = JsonValues.of(field.type());
        return (in, _) -> {
            reader.begin(1, in.data);
            reader.read(in, 0);
            speller.spell(reader.finish(1), 0, json);
        };
    }
}
