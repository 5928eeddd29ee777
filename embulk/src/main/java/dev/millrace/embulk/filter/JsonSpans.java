package dev.millrace.embulk.filter;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.parse.JsonText;
import dev.millrace.formats.value.BadValue;
import java.util.Arrays;
import tools.jackson.core.io.JsonStringEncoder;

/// Finds the members of an object, or the items of an array, in the valid and compact JSON that a column holds. For one
/// thread.
final class JsonSpans {
    private final ByteOutput unescaped = new ByteOutput();
    private byte[] data = new byte[0];
    private boolean object;
    private int count;

    /// For each part, where it starts and where its value does; and then one past the closing bracket.
    private int[] bounds = new int[16];

    static String quoted(String text) {
        var out = new StringBuilder("\"");
        JsonStringEncoder.getInstance().quoteAsString(text, out);
        return out.append('"').toString();
    }

    void split(byte[] json, int start, int end) {
        data = json;
        object = json[start] == '{';
        count = 0;
        int at = start + 1;
        while (at < end - 1) {
            if (2 * count + 2 >= bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * bounds.length);
            }
            int value = object ? closingQuote(at) + 2 : at;
            bounds[2 * count] = at;
            bounds[2 * count + 1] = value;
            count++;
            at = valueEnd(value) + 1;
        }
        bounds[2 * count] = end;
    }

    private int valueEnd(int start) {
        int depth = 0;
        for (int at = start; ; at++) {
            byte next = data[at];
            if (next == '"') {
                at = closingQuote(at);
            } else if (next == '{' || next == '[') {
                depth++;
            } else if ((next == '}' || next == ']') ? depth-- == 0 : (next == ',' && depth == 0)) {
                return at;
            }
        }
    }

    private int closingQuote(int opening) {
        int at = opening + 1;
        while (data[at] != '"') {
            at += data[at] == '\\' ? 2 : 1;
        }
        return at;
    }

    boolean isObject() {
        return object;
    }

    int count() {
        return count;
    }

    int start(int part) {
        return bounds[2 * part];
    }

    int valueStart(int part) {
        return bounds[2 * part + 1];
    }

    int end(int part) {
        return bounds[2 * part + 2] - 1;
    }

    /// @param key as UTF-8, without escapes
    boolean hasKey(int part, byte[] key) {
        int start = start(part) + 1;
        int end = valueStart(part) - 2;
        for (int at = start; at < end; at++) {
            if (data[at] == '\\') {
                return unescapesTo(start, end, key);
            }
            if (at - start == key.length || data[at] != key[at - start]) {
                return false;
            }
        }
        return end - start == key.length;
    }

    private boolean unescapesTo(int start, int end, byte[] key) {
        unescaped.clear();
        try {
            JsonText.unescape(data, start, end, unescaped);
        } catch (BadValue _) {
            return false; // No path spells half a character.
        }
        return Arrays.equals(unescaped.array(), 0, unescaped.size(), key, 0, key.length);
    }
}
