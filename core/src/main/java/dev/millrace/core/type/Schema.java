package dev.millrace.core.type;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The columns of a table, in order: at least one, and no name twice.
public record Schema(List<Field> fields) implements Serializable {
    public static final int MAX_COLUMNS = 20_000;

    public Schema {
        fields = List.copyOf(fields);
        if (fields.isEmpty() || fields.size() > MAX_COLUMNS) {
            throw new UsageException("a table has at least one and at most " + MAX_COLUMNS + " columns");
        }
        Set<String> seen = new HashSet<>();
        for (Field field : fields) {
            if (!seen.add(field.name())) {
                throw new UsageException("two columns are named " + Messages.quote(field.name()));
            }
        }
    }

    /// Reads ClickHouse's notation: `id UInt32, name Nullable(String)`.
    public static Schema parse(String text) {
        return new SchemaParser(text).schema();
    }

    public int size() {
        return fields.size();
    }

    public Field field(int index) {
        return fields.get(index);
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }
}
