package dev.millrace.embulk.filter;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.job.Transform;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.embulk.plugin.FilterPlugin;
import dev.millrace.embulk.plugin.Upstream;
import dev.millrace.sql.filter.RowQuery;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// `filters: [{type: sql}]`, which Embulk does not have.
final class SqlFilter implements FilterPlugin {
    private static final int NANO_DIGITS = 9;

    @Override
    public Transform configure(Section options, Upstream rows) {
        RowQuery query = RowQuery.of(clause(options, "select"), clause(options, "where"));
        if (query.select() == null && query.where() == null) {
            throw options.error("give 'select', 'where' or both");
        }
        int digits = options.find("timestamp_precision")
                .map(value -> value.integer(0, NANO_DIGITS))
                .orElse(NANO_DIGITS);
        var instants = new DataType.DateTime(digits, ZoneOffset.UTC);
        Reshaping before =
                retyping(rows.schema(), field -> ColumnType.TIMESTAMP.isTypeOf(field) ? instants : field.type());
        Schema result = query.schema(before.schema(rows.schema()));
        return new Chain(List.of(
                before, query, retyping(result, field -> nearest(field.type()).type())));
    }

    private static RowQuery.@Nullable Clause clause(Section options, String key) {
        return options.find(key).map(value -> clause(value.text(), value)).orElse(null);
    }

    /// SQL whose faults are blamed on a value of the config.
    static RowQuery.Clause clause(String sql, Value origin) {
        return new RowQuery.Clause(sql, requireNonNull(origin.error("").getMessage()));
    }

    private static Reshaping retyping(Schema input, Function<Field, DataType> target) {
        List<Reshaping.Output> columns = Reshaping.unchanged(input);
        columns.replaceAll(column -> column.retyped(target.apply(column.field())));
        return new Reshaping(List.copyOf(columns));
    }

    /// Text keeps what none of Embulk's other types would, such as the digits of a Decimal.
    private static ColumnType nearest(DataType type) {
        return switch (type) {
            case DataType.Bool _ -> ColumnType.BOOLEAN;
            case DataType.Int _ -> ColumnType.LONG;
            case DataType.Floating _ -> ColumnType.DOUBLE;
            case DataType.Date _, DataType.DateTime _ -> ColumnType.TIMESTAMP;
            case DataType.Json _ -> ColumnType.JSON;
            default -> ColumnType.STRING;
        };
    }
}
