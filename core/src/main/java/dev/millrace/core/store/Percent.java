package dev.millrace.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The `%2F` notation of URLs and of hive directories.
public final class Percent {
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final HexFormat HEX = HexFormat.of().withPrefix("%").withUpperCase();

    private Percent() {}

    /// A `+` stays a plus. Whatever does not spell UTF-8, such as the end of `100%`, stays as it is.
    public static String decode(String text) {
        return ESCAPES.matcher(text).replaceAll(run -> {
            byte[] bytes = HEX.parseHex(run.group());
            String decoded = new String(bytes, UTF_8);
            return Matcher.quoteReplacement(Arrays.equals(decoded.getBytes(UTF_8), bytes) ? decoded : run.group());
        });
    }

    /// Escapes control characters and those that `special` accepts.
    public static String encode(String text, java.util.function.IntPredicate special) {
        var out = new StringBuilder();
        text.codePoints().forEach(c -> {
            String character = Character.toString(c);
            out.append(
                    Character.isISOControl(c) || special.test(c)
                            ? HEX.formatHex(character.getBytes(UTF_8))
                            : character);
        });
        return out.toString();
    }
}
