package dev.millrace.formats.csv;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import java.util.LinkedHashMap;
import java.util.Map;

/// Spells types as ClickHouse does, which refuses a header whose types differ from its own by so much as a letter.
public final class ClickHouseTypeNames {
    private ClickHouseTypeNames() {}

    public static String of(Field field) {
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
