package dev.millrace.sql.syntax;

import dev.millrace.sql.type.SqlType;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An expression. As in ClickHouse, every operator is a [Call] of the function that it stands for.
public sealed interface Expr {
    Position at();

    /// `NULL`.
    record Null(Position at) implements Expr {}

    /// `true` or `false`.
    record Bool(boolean value, Position at) implements Expr {}

    /// A number without point or exponent, with the minus that directly precedes it.
    record Whole(BigInteger value, Position at) implements Expr {}

    /// Any other number, `inf` or `nan`.
    ///
    /// @param text as it was written, for an exact conversion to a Decimal
    record Real(double value, String text, Position at) implements Expr {}

    /// A string, with its escapes undone.
    record Text(String value, Position at) implements Expr {}

    /// A column or alias, such as `a`, `t.a` or `db.t.a`.
    record Name(List<String> parts, Position at) implements Expr {}

    /// `*` or `t.*`.
    ///
    /// @param except the names in `EXCEPT (...)`
    record Star(List<String> qualifier, List<String> except, Position at) implements Expr {}

    /// `name(parameters)(DISTINCT arguments) OVER window`. The parser lowers these forms:
    ///
    /// | Written | Call |
    /// | --- | --- |
    /// | `+ - * / %`, `DIV`, `-a`, `a || b` | `plus minus multiply divide modulo intDiv negate concat` |
    /// | `= != < > <= >=` | `equals notEquals less greater lessOrEquals greaterOrEquals` |
    /// | `AND OR NOT`, `IS [NOT] NULL` | `and or` (with any number of arguments), `not isNull isNotNull` |
    /// | `[NOT] LIKE ILIKE IN`, `REGEXP` | `like notLike ilike notILike in notIn match` |
    /// | `[NOT] BETWEEN` | `and` or `or` of two comparisons |
    /// | `a ? b : c`, `CASE WHEN`, `CASE x WHEN` | `if multiIf caseWithExpression`; a missing `ELSE` is NULL |
    /// | `[a, b]`, `(a, b)`, `a[i]`, `a.1` | `array tuple arrayElement tupleElement` |
    /// | `INTERVAL n DAY`, `DATE 'x'`, `EXTRACT(YEAR FROM d)` | `toIntervalDay toDate toYear`, and their like |
    /// | `EXISTS (query)`, `f(x) FILTER (WHERE c)` | `exists` of a [Subquery]; `fIf` |
    /// | `TRIM(BOTH c FROM s)`, `SUBSTRING(s FROM a FOR b)`, `POSITION(a IN s)` | `trimBoth substring position` |
    ///
    /// @param function in the letter case in which it was written
    record Call(
            String function,
            List<Expr> parameters,
            List<Expr> arguments,
            boolean distinct,
            @Nullable Window over,
            Position at)
            implements Expr {
        public Call(String function, List<Expr> arguments, Position at) {
            this(function, List.of(), arguments, false, null, at);
        }
    }

    /// `CAST(x AS T)`, `CAST(x, 'T')` or `x::T`.
    record Cast(Expr value, SqlType type, Position at) implements Expr {}

    /// `x -> body` or `(x, y) -> body`.
    record Lambda(List<String> parameters, Expr body, Position at) implements Expr {}

    /// `value AS alias`, which may stand anywhere.
    record Aliased(Expr value, String alias, Position at) implements Expr {}

    /// A query in parentheses.
    record Subquery(Query query, Position at) implements Expr {}
}
