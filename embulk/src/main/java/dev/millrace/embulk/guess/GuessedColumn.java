package dev.millrace.embulk.guess;

import dev.millrace.core.type.DataType;
import dev.millrace.embulk.config.Settings;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.formats.infer.InferredColumn;
import dev.millrace.formats.parse.Notation;

/// An entry of a parser's `columns`.
///
/// @param format empty unless it is a timestamp that is written as text
record GuessedColumn(String name, ColumnType type, String format) {
    /// What none of Embulk's types holds exactly, such as a long decimal, stays text.
    static GuessedColumn of(String name, InferredColumn column) {
        boolean plain = column.notation().numbers() == Notation.Numbers.PLAIN;
        ColumnType type = switch (column.field().type()) {
            case DataType.Bool _ -> ColumnType.BOOLEAN;
            case DataType.Int integer when plain && integer.max() > 0 -> ColumnType.LONG;
            case DataType.Floating _ when plain -> ColumnType.DOUBLE;
            case DataType.DateTime _ -> ColumnType.TIMESTAMP;
            case DataType.Date _ when !column.example().isEmpty() -> ColumnType.TIMESTAMP;
            case DataType.Json _ -> ColumnType.JSON;
            default -> ColumnType.STRING;
        };
        boolean written = type == ColumnType.TIMESTAMP && !column.example().isEmpty();
        return new GuessedColumn(
                name,
                type,
                written
                        ? DatePatterns.of(
                                column.example().strip(), column.notation().dates())
                        : "");
    }

    GuessedColumn asText() {
        return new GuessedColumn(name, ColumnType.STRING, "");
    }

    Settings settings() {
        Settings entry = new Settings().put("name", name).put("type", type.label());
        return format.isEmpty() ? entry : entry.put("format", format);
    }
}
