package dev.millrace.sql.function.scalar;

import dev.millrace.core.error.Messages;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Clocks;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Translates the pattern of `formatDateTime`, whose letters are partly MySQL's.
final class TimeFormat {
    private static final String AS_IN_STRFTIME = "abdfGHIjmpSuVwyY%";
    private static final Map<Character, String> RESPELLED = Map.ofEntries(
            Map.entry('c', "%m"),
            Map.entry('D', "%m/%d/%y"),
            Map.entry('e', "%-d"),
            Map.entry('F', "%Y-%m-%d"),
            Map.entry('h', "%I"),
            Map.entry('i', "%M"),
            Map.entry('k', "%H"),
            Map.entry('l', "%I"),
            Map.entry('M', "%B"),
            Map.entry('n', "\n"),
            Map.entry('r', "%I:%M %p"),
            Map.entry('R', "%H:%M"),
            Map.entry('s', "%S"),
            Map.entry('t', "\t"),
            Map.entry('T', "%H:%M:%S"),
            Map.entry('W', "%A"));

    private TimeFormat() {}

    static Value format(Call call) {
        Value wall = Times.wall(call, 0, 2);
        String pattern = call.constantString(1);
        List<String> pieces = new ArrayList<>();
        var pending = new StringBuilder();
        for (int at = 0; at < pattern.length(); at++) {
            char next = pattern.charAt(at);
            if (next != '%') {
                pending.append(next);
                continue;
            }
            if (++at == pattern.length()) {
                throw call.error("has a pattern that ends in %; write %% for the sign itself");
            }
            char letter = pattern.charAt(at);
            if (AS_IN_STRFTIME.indexOf(letter) >= 0 || RESPELLED.containsKey(letter)) {
                pending.append(RESPELLED.getOrDefault(letter, "%" + letter));
            } else {
                pieces.add(strftime(wall, pending));
                pieces.add(computed(call, wall, letter));
                pending.setLength(0);
            }
        }
        pieces.add(strftime(wall, pending));
        return Value.of(SqlType.STRING, String.join(" || ", pieces));
    }

    private static String strftime(Value wall, CharSequence pattern) {
        return pattern.isEmpty()
                ? Sql.fill("CASE WHEN $1 IS NOT NULL THEN '' END", wall)
                : Sql.fill("strftime(CAST($1 AS TIMESTAMP), $2)", wall, Sql.string(pattern.toString()));
    }

    private static String computed(Call call, Value wall, char letter) {
        return switch (letter) {
            case 'C' -> Sql.fill("printf('%02d', year($1) // 100)", wall);
            case 'g' -> Sql.fill("printf('%02d', isoyear($1) % 100)", wall);
            case 'Q' -> Sql.fill("CAST(quarter($1) AS VARCHAR)", wall);
            case 'z' -> offset(call, wall);
            default -> throw call.error("does not support " + Messages.quote("%" + letter) + " in its pattern");
        };
    }

    private static String offset(Call call, Value wall) {
        String minutes = Sql.fill(
                "((epoch_us($1) - epoch_us($2)) // 60000000)", wall, Clocks.coarse(call.argument(0, Kind.DATE_TIME)));
        return Sql.fill(
                "printf('%s%02d%02d', CASE WHEN $1 < 0 THEN '-' ELSE '+' END, abs($1) // 60, abs($1) % 60)", minutes);
    }
}
