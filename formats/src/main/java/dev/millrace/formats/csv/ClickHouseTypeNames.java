package dev.millrace.formats.csv;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import java.util.LinkedHashMap;
import java.util.Map;

/// Spells types as ClickHouse does, which refuses a header whose types differ from its own by so much as a letter.
public final class ClickHouseTypeNames {
    private ClickHouseTypeNames() {}

    /// Whether the column holds arrays or tuples as literals, which have their own escapes.
    public static boolean holdsLiterals(Field field) {
        return field.declared() != null && field.declared().composite() && field.type() instanceof DataType.Text;
    }

    public static boolean isTuple(String typeName) {
        return typeName.startsWith("Tuple(");
    }

    /// The type as it was declared in SQL, or else the one that holds the same values.
    public static String of(Field field) {
        return field.declared() == null ? ofValues(field) : field.declared().name();
    }

    /// The type that holds the column's values, however it was declared.
    public static String ofValues(Field field) {
        String name = switch (field.type()) {
            case DataType.Binary _ -> DataType.STRING.toString();
            case DataType.Enumeration enumeration -> of(enumeration);
            default -> field.type().toString();
        };
        return field.nullable() ? "Nullable(" + name + ")" : name;
    }

    /// ClickHouse names the width, and lists the members by number.
    private static String of(DataType.Enumeration type) {
        Map<String, Integer> sorted = new LinkedHashMap<>();
        type.members().entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .forEach(member -> sorted.put(member.getKey(), member.getValue()));
        boolean narrow = sorted.values().stream().allMatch(number -> number == number.byteValue());
        return new DataType.Enumeration(sorted).toString().replaceFirst("Enum", narrow ? "Enum8" : "Enum16");
    }
}
