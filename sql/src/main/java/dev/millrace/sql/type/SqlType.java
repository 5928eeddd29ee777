package dev.millrace.sql.type;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.csv.ClickHouseTypeNames;
import java.util.List;
import java.util.stream.Collectors;

/// A type as ClickHouse has it. `toString` gives its spelling there.
public sealed interface SqlType {
    SqlType BOOL = of(DataType.BOOL);
    SqlType UINT8 = of(new DataType.Int(8, false));
    SqlType UINT64 = of(new DataType.Int(64, false));
    SqlType INT64 = of(DataType.INT64);
    SqlType FLOAT64 = of(DataType.FLOAT64);
    SqlType STRING = of(DataType.STRING);

    /// A type that batches hold. Its name tells apart what they hold alike, such as `Date` and `Date32`, or `DateTime`
    /// and `DateTime('UTC')`.
    record Scalar(DataType data, String name) implements SqlType {
        @Override
        public String toString() {
            return name;
        }
    }

    /// The type of `NULL` within [Optional], and of the items of `[]`.
    record Nothing() implements SqlType {
        @Override
        public String toString() {
            return "Nothing";
        }
    }

    /// ClickHouse's `Nullable`.
    record Optional(SqlType inner) implements SqlType {
        @Override
        public String toString() {
            return "Nullable(" + inner + ")";
        }
    }

    /// Has the values of `inner`.
    record LowCardinality(SqlType inner) implements SqlType {
        @Override
        public String toString() {
            return "LowCardinality(" + inner + ")";
        }
    }

    /// Any number of items of one type.
    record Array(SqlType item) implements SqlType {
        @Override
        public String toString() {
            return "Array(" + item + ")";
        }
    }

    /// A fixed number of items.
    record Tuple(List<SqlType> items) implements SqlType {
        @Override
        public String toString() {
            return items.stream().map(SqlType::toString).collect(Collectors.joining(", ", "Tuple(", ")"));
        }
    }

    static Scalar of(DataType data) {
        return new Scalar(data, ClickHouseTypeNames.of(new Field("", data, false)));
    }

    static SqlType of(Field field) {
        return field.nullable() ? new Optional(of(field.type())) : of(field.type());
    }

    default boolean isNullable() {
        return this instanceof Optional || (this instanceof LowCardinality(SqlType inner) && inner.isNullable());
    }

    /// Without `Nullable` and `LowCardinality`.
    default SqlType bare() {
        return switch (this) {
            case Optional(SqlType inner) -> inner.bare();
            case LowCardinality(SqlType inner) -> inner.bare();
            default -> this;
        };
    }

    default boolean isComposite() {
        return bare() instanceof Array || bare() instanceof Tuple;
    }

    /// The column of a batch that carries this type. Arrays and tuples travel as JSON.
    default Field field(String name) {
        DataType data = bare() instanceof Scalar scalar ? scalar.data : isComposite() ? DataType.JSON : DataType.STRING;
        return new Field(name, data, isNullable(), new Field.Declared(toString(), isComposite()));
    }
}
