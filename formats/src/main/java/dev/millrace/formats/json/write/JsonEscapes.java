package dev.millrace.formats.json.write;

import dev.millrace.formats.print.Replacer;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/// What is replaced inside a JSON string.
public final class JsonEscapes {
    private JsonEscapes() {}

    /// For the text of an array or a tuple, which is JSON already.
    static Replacer ofComposite(boolean bareSlashes) {
        String slash = bareSlashes ? "/" : "\\/";
        return new Replacer(Map.of("\\\\", "\\\\", "\\/", slash, "/", slash));
    }

    public static Replacer of(boolean scriptSafe, boolean bareSlashes) {
        Map<String, String> escapes = new HashMap<>();
        for (char control = 0; control < ' '; control++) {
            escapes.put(String.valueOf(control), byNumber(control));
        }
        escapes.putAll(
                Map.of("\"", "\\\"", "\\", "\\\\", "\b", "\\b", "\f", "\\f", "\n", "\\n", "\r", "\\r", "\t", "\\t"));
        if (scriptSafe) {
            escapes.putAll(Map.of("/", "\\/", "\u2028", byNumber('\u2028'), "\u2029", byNumber('\u2029')));
        }
        if (bareSlashes) {
            escapes.remove("/");
        }
        return new Replacer(escapes);
    }

    private static String byNumber(char character) {
        return "\\u" + HexFormat.of().withUpperCase().toHexDigits(character);
    }
}
