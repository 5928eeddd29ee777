package dev.millrace.sql.function.scalar;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import java.math.BigInteger;

/// A part of a string or an array.
///
/// @param first and `last` are BIGINTs that count from 1; `first` is at least 1, and `last` at least 0
record Slice(String first, String last) {
    private static final int FAR = Integer.MAX_VALUE;

    /// From a call of the form `(whole, offset[, length])`. A negative offset counts from the end, and a negative
    /// length
    /// leaves so many off the end.
    static Slice of(Call call, String size) {
        Value offset = call.int64(1);
        String start = offset.constant() instanceof BigInteger known && known.signum() > 0
                ? offset.sql()
                : Sql.fill("(CASE WHEN $1 > 0 THEN $1 ELSE $2 + $1 + 1 END)", offset, size);
        return between(
                start,
                call.count() < 3
                        ? size
                        : Sql.fill(
                                "CASE WHEN $1 >= 0 THEN $2 + least($1, $4) - 1 ELSE $3 + $1 END",
                                call.int64(2),
                                start,
                                size,
                                FAR));
    }

    static Slice left(Call call, String size) {
        return between("1", Sql.fill("CASE WHEN $1 >= 0 THEN $1 ELSE $2 + $1 END", call.int64(1), size));
    }

    static Slice right(Call call, String size) {
        return between(Sql.fill("CASE WHEN $1 >= 0 THEN $2 - $1 + 1 ELSE 1 - $1 END", call.int64(1), size), size);
    }

    private static Slice between(String first, String last) {
        return new Slice(within(first, 1), within(last, 0));
    }

    private static String within(String place, int least) {
        return Sql.fill("CAST(least(greatest($1, $2), $3) AS BIGINT)", place, least, FAR);
    }

    /// The items of a list, or the characters of a string.
    String from(Value whole) {
        return Sql.fill("array_slice($1, $2, $3)", whole, first, last);
    }
}
