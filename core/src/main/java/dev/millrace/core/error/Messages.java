package dev.millrace.core.error;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;

/// Wording shared by error messages.
public final class Messages {
    private static final int MAX_SHOWN_BYTES = 80;

    private Messages() {}

    /// Shows input bytes in quotes, cut short if long, with nothing that a terminal would act on.
    public static String quote(byte[] data, int start, int end) {
        int shown = Math.min(end - start, MAX_SHOWN_BYTES);
        return "'" + printable(new String(data, start, shown, UTF_8)) + (shown < end - start ? "...'" : "'");
    }

    public static String quote(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return quote(bytes, 0, bytes.length);
    }

    /// Spells out control and formatting characters, so that the text stays visible and on one line.
    public static String printable(String text) {
        var out = new StringBuilder();
        text.codePoints().forEach(c -> {
            switch (c) {
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> {
                    boolean hidden = Character.isISOControl(c) || Character.getType(c) == Character.FORMAT;
                    out.append(hidden ? String.format("\\u%04X", c) : Character.toString(c));
                }
            }
        });
        return out.toString();
    }

    /// Returns "; did you mean 'x'?" for the known name nearest to `given`, or nothing if none is near.
    public static String suggest(String given, Collection<String> known) {
        int limit = Math.max(2, given.length() / 3);
        return known.stream()
                .filter(name -> distance(given, name) <= limit)
                .min(Comparator.comparingInt(name -> distance(given, name)))
                .map(name -> "; did you mean '" + name + "'?")
                .orElse("");
    }

    /// The edit distance, ignoring case.
    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replace = diagonal + (from.regionMatches(true, i, to, j, 1) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replace, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[to.length()];
    }
}
