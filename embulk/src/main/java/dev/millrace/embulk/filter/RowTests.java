package dev.millrace.embulk.filter;

import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Transform;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.embulk.timestamp.TimestampFormats;
import dev.millrace.formats.value.TimestampFormat;
import dev.millrace.sql.filter.RowQuery;
import dev.millrace.sql.syntax.Quoting;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Spells the tests of the `row` filter as SQL. Each is true or false, never NULL: a null differs from everything, and
/// passes no other comparison.
///
/// The query sees each column as `cN`, and more after them that are worked out beforehand: timestamps as seconds, as
/// SQL's own with nanoseconds end in 2262, and the matches of regular expressions, as SQL's are not Ruby's.
final class RowTests {
    /// One side of a comparison.
    sealed interface Operand {
        /// That of any number is DOUBLE, or else LONG.
        ColumnType type();
    }

    private record Named(ColumnType type, int index) implements Operand {}

    /// @param text a string's content, or else a number, a boolean or the seconds of a timestamp as SQL spells them
    record Literal(ColumnType type, String text) implements Operand {
        private static final Pattern TIMESTAMP = Pattern.compile("\\S+( +\\d+:\\d+:\\d+(\\.\\d+)?)?( *[^\\d\\s].*)?");

        /// Reads a value to compare with a column of the type.
        static Literal of(String text, ColumnType type, TimestampFormat format) {
            return switch (type) {
                case LONG, DOUBLE -> number(text);
                case TIMESTAMP -> {
                    var instant = (InstantColumn) new Constant(text, type, format).column();
                    BigDecimal seconds = BigDecimal.valueOf(instant.nanos()[0], SECONDS.scale())
                            .add(BigDecimal.valueOf(instant.seconds()[0]));
                    yield new Literal(type, seconds.toPlainString());
                }
                default -> new Literal(type, new Constant(text, type, format).spelling());
            };
        }

        static Literal number(String text) {
            if (!text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?")) {
                throw new UsageException(Messages.quote(text) + " is not a number");
            }
            return new Literal(
                    ColumnType.DOUBLE, new BigDecimal(text).stripTrailingZeros().toPlainString());
        }

        /// Takes a number for seconds from the epoch, and a string for a date with or without a time and a zone.
        Literal asTimestamp() {
            if (type == ColumnType.DOUBLE) {
                return of(text, ColumnType.TIMESTAMP, format(text.contains(".") ? "%s.%N" : "%s"));
            }
            if (type != ColumnType.STRING) {
                return this;
            }
            Matcher parts = TIMESTAMP.matcher(text);
            String pattern = "%Y-%m-%d";
            if (parts.matches()) {
                pattern += (parts.group(1) == null ? "" : " %H:%M:%S")
                        + (parts.group(2) == null ? "" : ".%N")
                        + (parts.group(3) == null ? "" : " %z");
            }
            return of(text, ColumnType.TIMESTAMP, format(pattern));
        }

        private static TimestampFormat format(String pattern) {
            return TimestampFormats.of(pattern, ZoneOffset.UTC, LocalDate.EPOCH);
        }
    }

    private static final DataType.Decimal SECONDS = new DataType.Decimal(28, 9);

    private final Schema input;
    private final List<Reshaping.Output> seen;

    RowTests(Schema input) {
        this.input = input;
        this.seen = Reshaping.unchanged(input);
    }

    boolean isColumn(String name) {
        return input.names().contains(name);
    }

    Operand column(String name) {
        int index = Reshaping.indexOf(name, input);
        return new Named(ColumnType.of(input.field(index)), index);
    }

    String isNull(Operand value, boolean negated) {
        return "(" + sql(value) + (negated ? " IS NOT NULL)" : " IS NULL)");
    }

    /// @param operator as `where` spells it
    String compare(Operand left, String operator, Operand right) {
        Operand first = beside(left, right);
        Operand second = beside(right, left);
        boolean numbers = isNumber(first) && isNumber(second);
        if ((first.type() != second.type() && !numbers) || first.type() == ColumnType.JSON) {
            throw new UsageException("cannot compare a " + describe(first) + " with a " + describe(second));
        }
        if (Character.isLetter(operator.charAt(0)) && first.type() != ColumnType.STRING) {
            throw new UsageException(operator + " takes strings, not a " + describe(first));
        }
        String template = switch (operator) {
            case "START_WITH" -> "startsWith(%s, %s)";
            case "END_WITH" -> "endsWith(%s, %s)";
            case "INCLUDE" -> "position(%s, %s) > 0";
            case "REGEXP" -> null;
            default -> "%s " + operator + " %s";
        };
        String test = template == null ? matches(first, second) : template.formatted(sql(first), sql(second));
        return "ifNull(" + test + ", " + (operator.equals("!=") ? 1 : 0) + ")";
    }

    private static Operand beside(Operand value, Operand other) {
        return other.type() == ColumnType.TIMESTAMP && value instanceof Literal literal ? literal.asTimestamp() : value;
    }

    private static boolean isNumber(Operand value) {
        return value.type() == ColumnType.LONG || value.type() == ColumnType.DOUBLE;
    }

    private static String describe(Operand value) {
        return isNumber(value) ? "number" : value.type().label();
    }

    private String matches(Operand text, Operand pattern) {
        if (!(text instanceof Named column) || !(pattern instanceof Literal literal)) {
            throw new UsageException("REGEXP takes a column on its left and a pattern in quotes on its right");
        }
        return derived(seen.get(column.index).changed(ColumnType.BOOLEAN, new RubyMatch(literal.text)));
    }

    private String sql(Operand value) {
        return switch (value) {
            case Named(ColumnType type, int index) ->
                type == ColumnType.TIMESTAMP ? derived(seen.get(index).retyped(SECONDS)) : "c" + index;
            case Literal(ColumnType type, String text) ->
                switch (type) {
                    case STRING, JSON -> Quoting.string(text);
                    case TIMESTAMP -> "CAST(" + Quoting.string(text) + " AS " + SECONDS + ")";
                    default -> text;
                };
        };
    }

    private String derived(Reshaping.Output column) {
        if (!seen.contains(column)) {
            seen.add(column);
        }
        return "c" + seen.indexOf(column);
    }

    /// The filter that keeps the rows which pass a condition made of these tests.
    Transform keeping(RowQuery.Clause condition) {
        var before = new Reshaping(IntStream.range(0, seen.size())
                .mapToObj(index -> seen.get(index).named("c" + index))
                .toList());
        String own =
                IntStream.range(0, input.size()).mapToObj(index -> "c" + index).collect(Collectors.joining(","));
        RowQuery query = RowQuery.of(new RowQuery.Clause(own, condition.place()), condition);
        return new Chain(List.of(before, query, new Reshaping(List.copyOf(Reshaping.unchanged(input)))));
    }
}
