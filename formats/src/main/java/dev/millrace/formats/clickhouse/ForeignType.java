package dev.millrace.formats.clickhouse;

import static java.util.Objects.requireNonNullElse;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A type of Native that no column of ours holds, of which just enough is known to pass over it.
///
/// @param prefixWords what its dictionaries put before all its values
record ForeignType(int prefixWords, ObjIntConsumer<Unpacking> values) {
    private static final int MAX_DEPTH = 100;
    private static final Pattern CALL = Pattern.compile("(?s)(\\w+)(?:\\((.*)\\))?");

    /// What a tuple's member may start with.
    private static final Pattern NAME = Pattern.compile("^(`(?:[^`\\\\]++|\\\\.)*+`|\\w+) ");

    /// Returns nothing for one whose layout is not known.
    static Optional<ForeignType> parse(String name) {
        return parse(name, 0);
    }

    void skip(Unpacking in, int rows) {
        in.take((long) prefixWords * Long.BYTES);
        values.accept(in, rows);
    }

    private static Optional<ForeignType> parse(String name, int depth) {
        Matcher call = CALL.matcher(name);
        if (depth == MAX_DEPTH || !call.matches()) {
            return Optional.empty();
        }
        String inner = requireNonNullElse(call.group(2), "");
        return switch (call.group(1)) {
            case "Array" -> parse(inner, depth + 1).map(ForeignType::array);
            case "Tuple" -> tuple(inner, depth + 1);
            case "Map", "Nested" -> tuple(inner, depth + 1).map(ForeignType::array);
            case "Nullable" -> parse(inner, depth + 1).map(type -> fixed(1).then(type));
            case "LowCardinality" ->
                parse(WireType.unwrap("Nullable", inner), depth + 1).map(ForeignType::dictionary);
            case "Nothing" -> Optional.of(fixed(1));
            case "BFloat16" -> Optional.of(fixed(Short.BYTES));
            case "IPv4" -> Optional.of(fixed(Integer.BYTES));
            case "IPv6", "Int128", "UInt128" -> Optional.of(fixed(2 * Long.BYTES));
            case "Int256", "UInt256" -> Optional.of(fixed(4 * Long.BYTES));
            default ->
                WireType.parse(name, ZoneOffset.UTC)
                        .map(type -> new ForeignType(0, (in, rows) -> in.skip(type, rows)))
                        .or(() -> name.startsWith("Decimal") ? Optional.of(fixed(4 * Long.BYTES)) : Optional.empty());
        };
    }

    private static ForeignType fixed(int width) {
        return new ForeignType(0, (in, rows) -> in.take((long) rows * width));
    }

    private ForeignType then(ForeignType next) {
        return new ForeignType(prefixWords + next.prefixWords, (in, rows) -> {
            values.accept(in, rows);
            next.values.accept(in, rows);
        });
    }

    /// Where each row's items end, and then all the items.
    private ForeignType array() {
        return new ForeignType(prefixWords, (in, rows) -> {
            if (rows > 0) {
                in.take((rows - 1L) * Long.BYTES);
                values.accept(in, in.count());
            }
        });
    }

    private ForeignType dictionary() {
        return new ForeignType(1, (in, rows) -> {
            if (rows > 0) {
                int width = Dictionary.indexWidth(in.word());
                values.accept(in, in.count());
                in.take((long) in.count() * width);
            }
        });
    }

    private static Optional<ForeignType> tuple(String members, int depth) {
        List<ForeignType> types = new ArrayList<>();
        for (String member : split(members)) {
            Optional<ForeignType> type = parse(NAME.matcher(member.strip()).replaceFirst(""), depth);
            if (type.isEmpty()) {
                return type;
            }
            types.add(type.get());
        }
        return Optional.of(new ForeignType(
                types.stream().mapToInt(ForeignType::prefixWords).sum(),
                (in, rows) -> types.forEach(type -> type.values.accept(in, rows))));
    }

    /// At the commas outside brackets and quotes.
    private static List<String> split(String list) {
        List<String> items = new ArrayList<>();
        int start = 0;
        int depth = 0;
        char quote = 0;
        for (int at = 0; at < list.length(); at += list.charAt(at) == '\\' ? 2 : 1) {
            char c = list.charAt(at);
            if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (c == '\'' || c == '`') {
                quote = c;
            } else if (c == ',' && depth == 0) {
                items.add(list.substring(start, at));
                start = at + 1;
            } else {
                depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            }
        }
        items.add(list.substring(start));
        return items;
    }
}
