package dev.millrace.testkit.google.load;

import dev.millrace.testkit.google.schema.Field;
import dev.millrace.testkit.google.schema.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Maps the columns that a load names onto the table's. A row is an array in the table's order, which holds null,
/// `Long`, `Double`, `Boolean`, canonical text, `JsonNode` for JSON, an array for a RECORD or a `List` if repeated.
final class Binding {
    /// A column as the load spells it, and its place in the table.
    record Slot(String name, int index, Field field, Binding nested) {}

    private final List<Slot> slots = new ArrayList<>();
    private final Map<String, Slot> byName = new HashMap<>();
    private final List<Slot> required;
    private final int width;

    Binding(TableSchema given, TableSchema table) {
        for (Field named : given.fields()) {
            int index = table.indexOf(named.name());
            Field field = table.fields().get(index);
            var slot = new Slot(named.name(), index, field, new Binding(named.fields(), field.fields()));
            slots.add(slot);
            byName.put(slot.name, slot);
        }
        this.required = slots.stream()
                .filter(slot -> slot.field.mode() == Field.Mode.REQUIRED)
                .toList();
        this.width = table.fields().size();
    }

    /// In the load's order.
    List<Slot> slots() {
        return slots;
    }

    /// Case counts, since BigQuery is not known to ignore it in files.
    @Nullable
    Slot find(String name) {
        return byName.get(name);
    }

    @Nullable
    Object[] newRow() {
        return new Object[width];
    }

    void checkRequired(@Nullable Object[] row) {
        for (Slot slot : required) {
            if (row[slot.index] == null) {
                throw new BadRecord("Missing required field: " + slot.name);
            }
        }
    }
}
