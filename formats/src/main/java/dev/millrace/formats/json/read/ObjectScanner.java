package dev.millrace.formats.json.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Finds the values of a run of records, and lists them with their members.
///
/// Most records have the keys of the one before, in the same order and spelling. So the text up to each value is first
/// compared with the [Lead] that came next last time, and is scanned only where it differs.
final class ObjectScanner {
    /// Why a scan ended.
    enum Stop {
        /// At the limit, between records.
        CLEAN,
        /// The limit cuts the record at [#end].
        CUT,
        /// See [#flaw].
        FLAWED
    }

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    final Members members;
    final Places places = new Places();

    /// Whether a bad record is passed over, rather than ending the scan.
    boolean skips;

    /// Where the run starts, and where its complete records end.
    int start;

    int end;
    int rows;

    private final Tokens tokens = new Tokens();
    private final Lead opening = new Lead(Member.unknown(""), null);
    private long serial;
    private @Nullable Flaw flaw;

    ObjectScanner(Members members) {
        this.members = members;
    }

    /// The line feeds between [#start] and [#end].
    int lines() {
        return tokens.lines;
    }

    /// What stopped the last scan, if it was [Stop#FLAWED].
    @Nullable
    Flaw flaw() {
        return flaw;
    }

    void reset(int position) {
        start = position;
        end = position;
        rows = 0;
        places.gaps.clear();
        flaw = null;
        tokens.lines = 0;
        members.declared.forEach(Member::clear);
    }

    /// Goes on from [#end]. The byte at `limit` is overwritten.
    ///
    /// @param seam null if what came before is not known, which makes the bracket of an outer array a flaw
    Stop scan(byte[] data, int limit, @Nullable Seam seam) {
        return scan(data, limit, seam, false);
    }

    /// @param last whether the input ends at `limit`
    Stop scan(byte[] data, int limit, @Nullable Seam seam, boolean last) {
        tokens.limit(data, limit);
        flaw = null;
        for (end = tokens.skipSpace(data, end); end < limit; end = tokens.skipSpace(data, end)) {
            int linesBefore = tokens.lines;
            try {
                end = data[end] == '{' ? object(data, end, linesBefore) : separator(data, end, seam);
            } catch (Flaw first) {
                Flaw found = first.isMisfit() ? syntaxFlaw(data, first) : first;
                tokens.lines = linesBefore;
                members.declared.forEach(member -> member.drop(rows));
                flaw = found.position < limit ? found : null;
                if (!(skips && (flaw == null ? last : flaw.skippable) && skip(data, limit, last, found))) {
                    return flaw == null ? Stop.CUT : Stop.FLAWED;
                }
            }
        }
        return Stop.CLEAN;
    }

    /// A record that is malformed too says nothing against the inferred columns.
    private Flaw syntaxFlaw(byte[] data, Flaw otherwise) {
        try {
            tokens.recordEnd(data, end);
            return otherwise;
        } catch (Flaw malformed) {
            return malformed;
        }
    }

    /// Passes over the bad record at [#end]. Returns false if the limit cuts it, or it has a flaw that is fatal.
    private boolean skip(byte[] data, int limit, boolean last, Flaw found) {
        int recordEnd;
        try {
            recordEnd = new Recovery(data, end, limit, last).end();
        } catch (Flaw tooDeep) {
            flaw = tooDeep;
            return false;
        }
        flaw = null;
        if (recordEnd == Recovery.UNDECIDED) {
            return false;
        }
        Flaw reason = found.position < recordEnd ? found : Flaw.unclosed(data, end, recordEnd);
        places.gaps.add(new Places.Gap(rows, new Places.Place(end, recordEnd, tokens.lines), reason));
        for (; end < recordEnd; end++) {
            tokens.lines += data[end] == '\n' ? 1 : 0;
        }
        return true;
    }

    private int separator(byte[] data, int at, @Nullable Seam seam) {
        if (data[at] == ',') {
            return at + 1;
        }
        if (data[at] == ']' || (data[at] == '[' && mayHoldRecords(data, at))) {
            if (seam == null) {
                throw tokens.expected("a JSON object", data, at).fatal();
            }
            if (seam.inArray == (data[at] == ']')) {
                seam.inArray = !seam.inArray;
                return at + 1;
            }
        }
        int matched =
                Arrays.mismatch(BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length, data, at, at + BYTE_ORDER_MARK.length);
        if (matched >= 0) {
            throw tokens.expected("a JSON object in UTF-8", data, at + matched);
        }
        return at + BYTE_ORDER_MARK.length;
    }

    /// Where bad records are skipped, a line such as `[1, 2]` or `[INFO] done` is one of them.
    private boolean mayHoldRecords(byte[] data, int bracket) {
        int first = Tokens.afterSpace(data, bracket + 1);
        if (skips && tokens.isLimit(first)) {
            throw tokens.expected("a JSON object", data, first);
        }
        return !skips || data[first] == '{' || data[first] == ']';
    }

    private int object(byte[] data, int brace, int linesBefore) {
        int objectEnd = members.whole == null ? record(data, brace) : whole(data, brace, members.whole);
        places.note(rows++, brace, objectEnd, linesBefore);
        return objectEnd;
    }

    private int whole(byte[] data, int brace, Member member) {
        if (member.use == Member.Use.JSON) {
            return otherValue(data, brace, member);
        }
        int objectEnd = tokens.recordEnd(data, brace);
        keep(member, brace, objectEnd, false);
        return objectEnd;
    }

    /// Returns the end of the record that opens at `brace`.
    private int record(byte[] data, int brace) {
        long number = ++serial;
        int required = 0;
        int at = brace;
        Lead previous = opening;
        while (true) {
            Lead lead = previous.next;
            if (lead.isAt(data, at)) {
                at += lead.length;
            } else if (data[at] == '}') {
                break;
            } else {
                at = unexpectedKey(data, at, previous);
                if (at < 0) {
                    at = ~at;
                    break;
                }
                lead = previous.next;
            }
            Member member = lead.member;
            if (member.seenIn == number && member.column >= 0) {
                throw new Flaw(at - 1, member, "the object has this key twice", null);
            }
            member.seenIn = number;
            required += member.required;
            at = value(data, at, member);
            previous = lead;
        }
        if (required != members.requiredCount) {
            throw members.refuseMissing(number, brace);
        }
        return at + 1;
    }

    /// Scans from the opening brace, or the end of a value, to the next value, and makes its lead the successor of
    /// `previous`. Returns where that value starts, or the complement of the closing brace's position.
    private int unexpectedKey(byte[] data, int from, Lead previous) {
        boolean first = previous == opening;
        int linesBefore = tokens.lines;
        int separator = tokens.skipSpace(data, first ? from + 1 : from);
        if (data[separator] == '}') {
            return ~separator;
        }
        if (!first && data[separator] != ',') {
            throw tokens.expected("',' or '}'", data, separator);
        }
        int key = first ? separator : tokens.skipSpace(data, separator + 1);
        int keyEnd = tokens.keyEnd(data, key);
        int value = tokens.valueAfterKey(data, keyEnd);
        Member member = members.find(data, key + 1, keyEnd);
        previous.next = first ? member.afterBrace : member.afterComma;
        if (tokens.lines == linesBefore) {
            previous.next.learn(data, from, value);
        }
        return value;
    }

    /// Takes a string or a number of the usual kinds, and returns its end.
    private int value(byte[] data, int at, Member member) {
        Member.Use use = member.use;
        byte first = data[at];
        if (first == '"' && use != Member.Use.JSON && use != Member.Use.BASE64) {
            tokens.sawEscape = false;
            int quote = tokens.closingQuote(data, at + 1);
            keep(member, at + 1, quote, tokens.sawEscape);
            return quote + 1;
        }
        if (first >= '-' && first <= '9' && (use == Member.Use.PARSED || use == Member.Use.NONE)) {
            int wordEnd = Tokens.wordEnd(data, at);
            keep(member, at, wordEnd, false);
            return wordEnd;
        }
        return otherValue(data, at, member);
    }

    private int otherValue(byte[] data, int from, Member member) {
        int at = tokens.skipSpace(data, from);
        byte first = data[at];
        if (Tokens.startsNull(data, at)) {
            if (!member.takesNull) {
                throw members.refuseNull(member, at);
            }
            return at + "null".length();
        }
        // A number column decides for itself which words it takes.
        boolean lax = member.use == Member.Use.PARSED || member.use == Member.Use.NONE;
        tokens.sawEscape = false;
        tokens.sawSpace = false;
        int valueEnd = lax ? tokens.laxValueEnd(data, at) : tokens.valueEnd(data, at, 0);
        if (member.use == Member.Use.JSON) {
            keep(member, at, valueEnd, tokens.sawSpace);
        } else if (first == '"') {
            keep(member, at + 1, valueEnd - 1, tokens.sawEscape || member.use == Member.Use.BASE64);
        } else if (member.use == Member.Use.BASE64) {
            throw tokens.expected("a string in Base64", data, at);
        } else {
            keep(member, at, valueEnd, false);
        }
        return valueEnd;
    }

    private void keep(Member member, int from, int to, boolean respell) {
        if (member.use != Member.Use.NONE) {
            member.add(rows, from, to);
            if (respell) {
                member.respellLast();
            }
        }
    }
}
