package dev.millrace.sql.function;

import dev.millrace.core.type.DataType;
import dev.millrace.formats.json.write.JsonEscapes;
import dev.millrace.formats.print.Replacer;
import dev.millrace.sql.syntax.Quoting;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/// Spells arrays and tuples, in ClickHouse's notation or as JSON.
public final class CompositeText {
    private final Context context;
    private final UnaryOperator<Value> spelling;
    private final boolean json;

    /// @param spelling converts a scalar to a Nullable(String)
    public CompositeText(Context context, boolean json, UnaryOperator<Value> spelling) {
        this.context = context;
        this.spelling = spelling;
        this.json = json;
    }

    public Value of(Value value) {
        String text = switch (Kind.of(value.type())) {
            case ARRAY -> array(value);
            case TUPLE ->
                value.fields().stream()
                        .map(item -> of(item).sql())
                        .collect(Collectors.joining(
                                " || ',' || ", json ? "'[' || " : "'(' || ", json ? " || ']'" : " || ')'"));
            default -> "coalesce(" + scalar(value) + (json ? ", 'null')" : ", 'NULL')");
        };
        return Value.of(SqlType.STRING, text);
    }

    private String array(Value array) {
        String variable = context.newName("x");
        Value items = new Mapping(array.sql(), variable, of(Value.of(Types.item(array.type()), variable))).results();
        return "'[' || coalesce(list_aggregate(" + items + ", 'string_agg', ','), '') || ']'";
    }

    private Value scalar(Value value) {
        Value text = spelling.apply(value);
        if (json && value.is(Kind.FLOAT)) {
            return Value.of(
                    SqlType.STRING,
                    Sql.fill("CASE WHEN isfinite($1) THEN $2 ELSE '\"' || $2 || '\"' END", value, text));
        }
        if (value.is(Kind.NUMBER, Kind.INTERVAL, Kind.NOTHING)
                || (json && Types.data(value.type()).equals(DataType.JSON))) {
            return text;
        }
        return context.routine(
                List.of(CompositeText.class, json),
                SqlType.STRING,
                json ? CompositeText::jsonQuoting : CompositeText::quoting,
                List.of(text));
    }

    private static Routine.Kernel quoting() {
        return Row.kernel("toString", DataType.STRING, row -> Quoting.string(row.text(0)));
    }

    private static Routine.Kernel jsonQuoting() {
        Replacer escapes = JsonEscapes.of(false, false);
        return Row.kernel("toString", DataType.STRING, row -> '"' + escapes.replace(row.text(0)) + '"');
    }
}
