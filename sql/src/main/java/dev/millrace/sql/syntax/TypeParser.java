package dev.millrace.sql.syntax;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import dev.millrace.sql.type.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Reads a type. Those that batches hold are left to [Schema#parse].
final class TypeParser {
    /// The names of other databases that ClickHouse takes too.
    private static final Map<String, String> SYNONYMS = Map.ofEntries(
            Map.entry("tinyint", "Int8"),
            Map.entry("smallint", "Int16"),
            Map.entry("int", "Int32"),
            Map.entry("integer", "Int32"),
            Map.entry("bigint", "Int64"),
            Map.entry("float", "Float32"),
            Map.entry("real", "Float32"),
            Map.entry("double", "Float64"),
            Map.entry("numeric", "Decimal"),
            Map.entry("timestamp", "DateTime"),
            Map.entry("text", "String"),
            Map.entry("varchar", "String"),
            Map.entry("char", "String"));

    private final Tokens tokens;

    TypeParser(Tokens tokens) {
        this.tokens = tokens;
    }

    SqlType type() {
        return tokens.nested(() -> {
            tokens.refuse("Map", "Nested", "Variant", "Dynamic", "AggregateFunction", "SimpleAggregateFunction");
            Position at = tokens.at();
            if (tokens.accept("Nullable")) {
                return nullable(tokens.inParentheses(this::type), at);
            }
            if (tokens.accept("LowCardinality")) {
                return new SqlType.LowCardinality(tokens.inParentheses(this::type));
            }
            if (tokens.accept("Array")) {
                return new SqlType.Array(tokens.inParentheses(this::type));
            }
            if (tokens.accept("Tuple")) {
                return new SqlType.Tuple(tokens.inParentheses(() -> tokens.list(this::type)));
            }
            return tokens.accept("Nothing") ? new SqlType.Nothing() : scalar();
        });
    }

    static SqlType nullable(SqlType inner, Position at) {
        if (inner.isComposite() || !inner.equals(inner.bare())) {
            throw at.error(inner + " cannot be inside Nullable");
        }
        return new SqlType.Optional(inner);
    }

    private SqlType scalar() {
        Position at = tokens.at();
        String written = tokens.name("a type");
        String name = SYNONYMS.getOrDefault(written.toLowerCase(Locale.ROOT), written);
        List<String> arguments = tokens.sees("(") ? tokens.list("(", this::argument, ")") : List.of();
        // The length in VARCHAR(20) means nothing to ClickHouse.
        boolean plain = arguments.isEmpty() || name.equals("String");
        String spelling = name + (plain ? "" : "(" + String.join(", ", arguments) + ")");
        try {
            return named(
                    Schema.parse("c " + (spelling.equalsIgnoreCase("Decimal") ? "Decimal(10, 0)" : spelling))
                            .field(0)
                            .type(),
                    spelling);
        } catch (UsageException e) {
            throw at.error(requireNonNull(e.getMessage()).replace(" in the schema", ""));
        }
    }

    /// A number, a string, or a member of an Enum, in the notation of [Schema#parse].
    private String argument() {
        if (tokens.peek().kind() != Token.Kind.STRING) {
            return (tokens.accept("-") ? "-" : "") + tokens.count("a number or a string");
        }
        String literal = "'" + tokens.next().text().replace("\\", "\\\\").replace("'", "\\'") + "'";
        return tokens.accept("=") ? literal + " = " + argument() : literal;
    }

    /// Keeps what the spelling says beyond the values.
    private static SqlType named(DataType data, String spelling) {
        String usual = SqlType.of(data).name();
        String lower = spelling.toLowerCase(Locale.ROOT);
        return new SqlType.Scalar(
                data,
                switch (data) {
                    case DataType.Date _ when lower.equals("date32") -> "Date32";
                    case DataType.Enumeration _
                    when lower.startsWith("enum16") -> usual.replaceFirst("Enum8", "Enum16");
                    case DataType.DateTime time
                    when !spelling.contains("'") ->
                        lower.startsWith("datetime64") ? "DateTime64(" + time.precision() + ")" : "DateTime";
                    default -> usual;
                });
    }
}
