package dev.millrace.formats.csv.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.formats.print.Replacer;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/// What each quoting policy replaces in a value.
final class CsvEscapes {
    static final String BYTE_ORDER_MARK = "\uFEFF";

    private static final List<String> LINE_BREAKS = List.of("\r", "\n", "\r\n");
    private static final Map<String, String> SEQUENCES = Map.of(
            "\t", "\\t", "\n", "\\n", "\r", "\\r", "\0", "\\0", "\b", "\\b", "\f", "\\f", "\\", "\\\\", "'", "\\'");

    private CsvEscapes() {}

    /// The replacements in a value; for the policies that quote, in a value in quotes.
    ///
    /// @param firstColumn whether the value may start a file, where a byte-order mark would be dropped
    static Replacer of(CsvOutput format, boolean firstColumn) {
        Map<String, String> escapes = new HashMap<>(
                switch (format.quoting()) {
                    case MINIMAL, PORTABLE, TEXT, ALL -> prefixed(format.escape(), format.quote());
                    case NONE -> prefixed(format.escape(), format.delimiter(), "\r", "\n");
                    case BACKSLASH_SEQUENCES -> sequences(format.delimiter(), firstColumn);
                    case VERBATIM -> Map.of();
                });
        if (format.newlineInField() != null) {
            String escaped = new Replacer(escapes).replace(format.newlineInField());
            LINE_BREAKS.forEach(lineBreak -> escapes.put(lineBreak, escaped));
        }
        return new Replacer(escapes);
    }

    /// Finds the characters that put a value in quotes.
    static Replacer needingQuotes(CsvOutput format) {
        return new Replacer(Map.of(format.delimiter(), "", format.quote(), "", "\r", "", "\n", ""));
    }

    /// Puts the escape before itself and before each of the characters.
    private static Map<String, String> prefixed(String escape, String... characters) {
        Map<String, String> escapes = new HashMap<>(Map.of(escape, escape + escape));
        for (String character : characters) {
            escapes.put(character, escape + character);
        }
        return escapes;
    }

    private static Map<String, String> sequences(String delimiter, boolean firstColumn) {
        Map<String, String> escapes = new HashMap<>(SEQUENCES);
        escapes.putIfAbsent(delimiter, inHex(delimiter));
        if (firstColumn) {
            escapes.put(BYTE_ORDER_MARK, inHex(BYTE_ORDER_MARK));
        }
        return escapes;
    }

    private static String inHex(String text) {
        return HexFormat.of().withPrefix("\\x").withUpperCase().formatHex(text.getBytes(UTF_8));
    }
}
