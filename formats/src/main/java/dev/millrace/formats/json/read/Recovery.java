package dev.millrace.formats.json.read;

import java.util.BitSet;

/// Finds where a bad record ends, so that no object from inside it is taken for a row. Valid JSON ends where its syntax
/// says. In other text the brackets are counted, and a string is taken to end with its line.
///
/// The answer depends on the text alone, never on its slices: whatever needs a look at the limit is [#UNDECIDED].
final class Recovery {
    /// More text is needed to tell.
    static final int UNDECIDED = -1;

    private final byte[] data;
    private final int start;
    private final int limit;
    private final boolean last;

    /// For each open bracket, whether it is an array's.
    private final BitSet arrays = new BitSet();

    private int depth;

    /// The end of the last token.
    private int end;

    /// The indentation of the record's second line, or -1.
    private int innerIndent = -1;

    /// Where the record ends if the object that is on trial proves to be the next record, or -1.
    private int endBeforeTrial = -1;

    private int trialDepth;

    /// @param data has a zero at `limit`
    /// @param last whether the input ends there
    Recovery(byte[] data, int start, int limit, boolean last) {
        this.data = data;
        this.start = start;
        this.limit = limit;
        this.last = last;
    }

    /// Returns the end of the record, without white space after it.
    int end() {
        int valid = validEnd();
        if (valid == UNDECIDED || (valid > 0 && (data[start] == '{' || isBetweenItems(valid)))) {
            return valid;
        }
        if (valid > 0 && !isDecided(afterComma(valid))) {
            return UNDECIDED;
        }
        return data[start] == '{' || data[start] == '[' ? walk() : lineEnd(start);
    }

    /// Zero if the text is not JSON.
    private int validEnd() {
        var tokens = new Tokens();
        tokens.limit(data, limit);
        try {
            return tokens.valueEnd(data, start, 0);
        } catch (Flaw flaw) {
            return flaw.position < limit || last ? 0 : UNDECIDED;
        }
    }

    private int walk() {
        for (int at = start; at < limit; at = Tokens.afterSpace(data, end)) {
            int indent = at == start ? -1 : indentation(at);
            if (indent >= 0 && data[at] == '{' && startsRecord(indent)) {
                return endBeforeTrial < 0 ? end : endBeforeTrial;
            }
            innerIndent = innerIndent < 0 ? indent : innerIndent;
            end = data[at] == '"' ? stringEnd(at) : at + 1;
            if (data[at] == '{' || data[at] == '[') {
                arrays.set(++depth, data[at] == '[');
                Tokens.requireDepth(depth, at);
            } else if (data[at] == '}' || data[at] == ']') {
                depth = Math.max(0, depth - 1);
                int found = afterClosing();
                if (found != 0) {
                    return found;
                }
            }
        }
        return !last ? UNDECIDED : endBeforeTrial < 0 ? end : endBeforeTrial;
    }

    /// Whether a brace at the start of a line opens the next record. Where a value could stand, it is put on trial.
    private boolean startsRecord(int indent) {
        if (innerIndent > 0 && indent != innerIndent && depth > 0) {
            return indent < innerIndent;
        }
        if (!arrays.get(depth) && data[end - 1] != ':') {
            return true;
        }
        if (endBeforeTrial < 0) {
            endBeforeTrial = end;
            trialDepth = depth;
        }
        return false;
    }

    /// Returns the end of the record if the bracket that has just closed tells it, or else zero.
    private int afterClosing() {
        if (endBeforeTrial >= 0 && depth == trialDepth) {
            int next = Tokens.afterSpace(data, end);
            if (data[next] != ',' && data[next] != ']' && data[next] != '}') {
                return isDecided(next) ? endBeforeTrial : UNDECIDED;
            }
            endBeforeTrial = -1;
        }
        if (depth > 0) {
            return 0;
        }
        int next = afterComma(end);
        if (!isDecided(next)) {
            return UNDECIDED;
        }
        if (isBetweenItems(end) || (data[start] == '{' && data[next] == '{')) {
            return end;
        }
        return innerIndent < 0 ? lineEnd(end) : 0;
    }

    /// Whether a comma and an object follow, or the end of an array and of the line.
    private boolean isBetweenItems(int at) {
        int next = Tokens.afterSpace(data, at);
        return data[next] == ']'
                ? next + 1 == limit || isLineBreak(next + 1)
                : data[next] == ',' && data[afterComma(at)] == '{';
    }

    private int afterComma(int at) {
        int next = Tokens.afterSpace(data, at);
        return data[next] == ',' ? Tokens.afterSpace(data, next + 1) : next;
    }

    private boolean isDecided(int at) {
        return last || at + 1 < limit;
    }

    /// How far the token at `at` is from the start of its line, or -1 if it is not the first there.
    private int indentation(int at) {
        for (int before = at - 1; before >= end; before--) {
            if (isLineBreak(before)) {
                return at - 1 - before;
            }
        }
        return -1;
    }

    private int stringEnd(int quote) {
        int at = quote + 1;
        while (at < limit && data[at] != '"' && !isLineBreak(at)) {
            at += data[at] == '\\' && at + 1 < limit && !isLineBreak(at + 1) ? 2 : 1;
        }
        return data[at] == '"' ? at + 1 : at;
    }

    private int lineEnd(int from) {
        int at = from;
        while (at < limit && !isLineBreak(at)) {
            at++;
        }
        return at < limit || last ? at : UNDECIDED;
    }

    private boolean isLineBreak(int at) {
        return data[at] == '\n' || data[at] == '\r';
    }
}
