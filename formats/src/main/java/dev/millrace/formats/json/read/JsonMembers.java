package dev.millrace.formats.json.read;

import dev.millrace.core.bytes.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
/// Lists the keys and values of objects whose columns are not known yet.

public final class JsonMembers {
    /// Hears of each member.
    public interface Visitor {
        /// @param start and `end` bound the value as it is written
        void visit(String key, byte[] data, int start, int end);
    }

    private final Tokens tokens = new Tokens();
    private final Visitor visitor;

    /// For the object at hand, the bounds of each key and value.
    private int[] bounds = new int[0];

    /// The keys of the object before, which the next one probably repeats.
    private final List<byte[]> spellings = new ArrayList<>();

    private final List<String> keys = new ArrayList<>();

    public JsonMembers(Visitor visitor) {
        this.visitor = visitor;
    }

    /// Visits the complete objects of a sample. After a malformed one, it goes on at the next line that starts with a
    /// brace.
    ///
    /// @param midway whether the text may start inside an object
    public void visitAll(byte[] text, boolean midway) {
        byte[] data = Arrays.copyOf(text, text.length + 1 + Words.PADDING);
        tokens.limit(data, text.length);
        int at = midway ? nextObjectLine(data, 0, text.length) : 0;
        while (at < text.length) {
            try {
                at = data[at] == '{' ? visit(data, at) : at + 1;
            } catch (Flaw _) {
                at = nextObjectLine(data, at, text.length);
            }
        }
    }

    /// Visits the well-formed object that opens at `brace`, unless one of its keys is no text.
    public void visitOne(byte[] data, int brace) {
        try {
            visit(data, brace);
        } catch (Flaw _) {
            // The parser reports it.
        }
    }

    private static int nextObjectLine(byte[] data, int from, int limit) {
        int at = from + 1;
        while (at < limit && (data[at] != '{' || data[at - 1] != '\n')) {
            at++;
        }
        return at;
    }

    /// Visits the object that opens at `brace`, if all of it is well formed, and returns its end.
    private int visit(byte[] data, int brace) {
        int count = 0;
        int at = tokens.skipSpace(data, brace + 1);
        while (data[at] != '}') {
            if (count > 0 && data[at] != ',') {
                throw tokens.expected("',' or '}'", data, at);
            }
            int key = count > 0 ? tokens.skipSpace(data, at + 1) : at;
            int keyEnd = tokens.keyEnd(data, key);
            int value = tokens.valueAfterKey(data, keyEnd);
            int end = tokens.laxValueEnd(data, value);
            note(count++, data, key + 1, keyEnd, value, end);
            at = tokens.skipSpace(data, end);
        }
        for (int member = 0; member < count; member++) {
            visitor.visit(keys.get(member), data, bounds[2 * member], bounds[2 * member + 1]);
        }
        return at + 1;
    }

    private void note(int member, byte[] data, int key, int keyEnd, int value, int end) {
        if (member == keys.size()) {
            spellings.add(new byte[0]);
            keys.add("");
            bounds = bounds.length > 2 * member ? bounds : Arrays.copyOf(bounds, 4 * member + 2);
        }
        byte[] known = spellings.get(member);
        if (!Arrays.equals(known, 0, known.length, data, key, keyEnd)) {
            keys.set(member, Members.name(data, key, keyEnd));
            spellings.set(member, Arrays.copyOfRange(data, key, keyEnd));
        }
        bounds[2 * member] = value;
        bounds[2 * member + 1] = end;
    }
}
