package dev.millrace.sql.query;

import dev.millrace.core.file.ValueRange;
import dev.millrace.core.type.DataType;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.Types;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/// Gathers the comparisons of a column with a literal that every row must pass, where `FROM` names one table. They stay
/// in the query, so a scan may use them or not.
final class ValueRanges {
    private static final Map<String, String> MIRRORED = Map.of(
            "equals", "equals",
            "less", "greater",
            "lessOrEquals", "greaterOrEquals",
            "greater", "less",
            "greaterOrEquals", "lessOrEquals");

    /// No zone's clocks are further than this from UTC.
    private static final long MAX_OFFSET_SECONDS = 24 * 60 * 60;

    private final IdentityHashMap<Source, Relation> tables = new IdentityHashMap<>();
    private final Map<Relation, List<ValueRange>> ranges = new HashMap<>();

    /// Notes that the members of `rows` are the columns of the relation, in order.
    Source register(Source rows, Relation relation) {
        tables.put(rows, relation);
        return rows;
    }

    /// @param condition the `WHERE` clause of a query that reads `rows`
    void learn(Source rows, Term condition) {
        if (!(condition instanceof Term.Apply(String function, List<Term> arguments, Term.Site _))) {
            return;
        }
        String mirrored = MIRRORED.get(function);
        if (function.equals("and")) {
            arguments.forEach(part -> learn(rows, part));
        } else if (mirrored != null) {
            learn(rows, arguments.getFirst(), function, arguments.getLast());
            learn(rows, arguments.getLast(), mirrored, arguments.getFirst());
        }
    }

    private void learn(Source rows, Term left, String comparison, Term right) {
        Relation relation = tables.get(rows);
        if (relation == null || !(left instanceof Term.Read read) || !(right instanceof Term.Fixed(Value literal))) {
            return;
        }
        int index = rows.members().stream().map(Source.Member::value).toList().indexOf(read.value());
        if (index < 0 || !read.value().is(Kind.INTEGER, Kind.DATE, Kind.DATE_TIME)) {
            return;
        }
        DataType type = Types.data(read.value().type());
        String column = relation.columns().get(index).name();
        number(literal, type)
                .ifPresent(bound -> ranges.computeIfAbsent(relation, _ -> new ArrayList<>())
                        .add(range(column, type, comparison, bound)));
    }

    private static ValueRange range(String column, DataType type, String comparison, long bound) {
        // An instant may be within the bound's second, and the bound was read as a time in UTC.
        long slack = type instanceof DataType.DateTime time
                        && !time.zone().normalized().equals(ZoneOffset.UTC)
                ? MAX_OFFSET_SECONDS
                : 0;
        long step = type instanceof DataType.DateTime ? 0 : 1;
        return switch (comparison) {
            case "less" -> new ValueRange(column, Long.MIN_VALUE, bound - step + slack);
            case "lessOrEquals" -> new ValueRange(column, Long.MIN_VALUE, bound + slack);
            case "greater" -> new ValueRange(column, bound + step - slack, Long.MAX_VALUE);
            case "greaterOrEquals" -> new ValueRange(column, bound - slack, Long.MAX_VALUE);
            default -> new ValueRange(column, bound - slack, bound + slack);
        };
    }

    /// The literal in the units of a [ValueRange], if it is spelled plainly and is far from the ends of a `long`.
    private static OptionalLong number(Value literal, DataType type) {
        if (type instanceof DataType.Int
                && literal.is(Kind.INTEGER)
                && literal.constant() instanceof BigInteger whole) {
            return whole.bitLength() < Long.SIZE - 1 ? OptionalLong.of(whole.longValue()) : OptionalLong.empty();
        }
        if (!literal.is(Kind.STRING) || !(literal.constant() instanceof String text)) {
            return OptionalLong.empty();
        }
        try {
            return switch (type) {
                case DataType.Date _ -> OptionalLong.of(LocalDate.parse(text).toEpochDay());
                case DataType.DateTime _
                when text.matches("\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d)?") ->
                    OptionalLong.of(LocalDateTime.parse(text.contains(" ") ? text.replace(' ', 'T') : text + "T00:00")
                            .toEpochSecond(ZoneOffset.UTC));
                default -> OptionalLong.empty();
            };
        } catch (DateTimeParseException _) {
            return OptionalLong.empty();
        }
    }

    Map<Relation, List<ValueRange>> all() {
        return ranges;
    }
}
