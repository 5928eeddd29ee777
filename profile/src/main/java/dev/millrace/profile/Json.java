package dev.millrace.profile;

import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/// Writes the little JSON that profiles need.
public final class Json {
    private Json() {}

    /// A string that is also safe inside an HTML `script` element.
    public static String string(String text) {
        var json = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                json.append('\\').append(c);
            } else if (c < ' ' || c == '<' || Character.isSurrogate(c)) {
                json.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                json.append(c);
            }
        }
        return json.append('"').toString();
    }

    /// @param toJson gives a number, a boolean or JSON text
    public static <T> String array(Collection<T> items, Function<? super T, Object> toJson) {
        return items.stream().map(toJson).map(String::valueOf).collect(Collectors.joining(",", "[", "]"));
    }

    /// An array of numbers, booleans or JSON texts.
    public static String tuple(Object... values) {
        return array(List.of(values), value -> value);
    }
}
