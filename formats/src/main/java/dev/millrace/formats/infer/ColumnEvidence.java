package dev.millrace.formats.infer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.core.type.DataType;
import dev.millrace.formats.parse.Notation;
import dev.millrace.formats.parse.ValueParser;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// What the values of one column that have been seen allow. [ClickHouseTypes] and [Typing] each choose a type by it.
public final class ColumnEvidence {
    static final DataType.DateTime FINEST = new DataType.DateTime(9, ZoneOffset.UTC);

    private static final int DATE_LENGTH = "2000-01-01".length();

    private int kinds;
    private @Nullable Moments moments;
    private @Nullable LocalNumerals local;
    final Set<String> nullWords = new TreeSet<>();
    boolean negative;
    /// Whether any cell held nothing, and whether such a one was in quotes or padded.
    boolean empty;

    boolean blankText;
    /// Whether any text stood in no quotes.
    boolean bareText;
    /// The most digits before and after the point.
    int wholeDigits;

    int scale;
    long earliest = Long.MAX_VALUE;
    long latest = Long.MIN_VALUE;
    /// The most digits after the second.
    int fineDigits;
    /// A date, or a number with two readings.
    String example = "";

    /// Takes a JSON value as it is written.
    public void addJson(byte[] data, int start, int end) {
        switch (data[start]) {
            case '{', '[' -> add(Kind.NESTED);
            case '"' -> addQuoted(data, start + 1, end - 1);
            case 'n' -> add(end - start == "null".length() ? 0 : Kind.FLOAT.bit);
            case 'N', 'I' -> add(Kind.FLOAT);
            default -> addBare(data, start, end, true);
        }
    }

    /// Takes a value as ClickHouse does that stood in quotes, and so is no number.
    void addQuoted(byte[] data, int start, int end) {
        if (!isText()) {
            add(isoKind(data, start, end));
        }
    }

    /// Takes a value as ClickHouse does that is not empty and stood in no quotes.
    void addBare(byte[] data, int start, int end, boolean exponents) {
        if (!isText()) {
            boolean bool = (data[start] == 't' || data[start] == 'f') && isBool(text(data, start, end));
            Kind kind = bool ? Kind.BOOL : isoKind(data, start, end);
            add(kind == Kind.TEXT ? numeral(data, start, end, exponents) : kind);
        }
    }

    /// Takes a cell in any of the spellings that people use. Quotes and padding say nothing of its type.
    ///
    /// @param words whether the usual words for a missing value are null
    public void addCell(byte[] data, int from, int to, boolean quoted, boolean words) {
        if (isText() && (bareText || quoted)) {
            return;
        }
        int start = ValueParser.skipPadding(data, from, to);
        int end = ValueParser.trimPadding(data, start, to);
        String word = words ? Notation.nullWord(data, start, end) : null;
        if (word != null) {
            nullWords.add(word);
        } else if (start < end) {
            Kind kind = isText() ? Kind.TEXT : cellKind(data, start, end);
            bareText |= kind == Kind.TEXT && !quoted;
            add(kind);
        } else {
            empty = true;
            blankText |= quoted || from < to;
        }
    }

    /// Takes a cell of a column that is declared to be no text, so that any text in it is a name or a fault.
    public void addUnlessText(byte[] data, int start, int end) {
        addCell(data, start, end, false, true);
        kinds &= ~Kind.TEXT.bit;
    }

    private Kind cellKind(byte[] data, int start, int end) {
        Kind usual = Numerals.usualKind(data, start, end);
        if (usual == null && moments != null) {
            Kind moment = moments.kind(data, start, end, this);
            if (moment != Kind.TEXT) {
                return moment;
            }
        }
        Kind kind = usual == null ? Numerals.kind(data, start, end, true) : usual;
        if (kind != Kind.TEXT) {
            measure(data, start, end);
            return kind == Kind.FLOAT ? LocalNumerals.refine(data, start, end, this) : kind;
        }
        if (end - start <= "false".length() && isBool(text(data, start, end).toLowerCase(Locale.ROOT))) {
            return Kind.BOOL;
        }
        local = local == null ? new LocalNumerals() : local;
        kind = local.kind(data, start, end, this);
        return kind == Kind.TEXT ? moments().kind(data, start, end, this) : kind;
    }

    Kind numeral(byte[] data, int start, int end, boolean exponents) {
        Kind kind = Numerals.kind(data, start, end, exponents);
        if (kind != Kind.TEXT) {
            measure(data, start, end);
        }
        return kind;
    }

    private void measure(byte[] data, int start, int end) {
        int first = data[start] == '-' ? start + 1 : start;
        int point = end;
        for (int at = first; at < end; at++) {
            point = data[at] == '.' ? at : point;
            kinds |= (data[at] | ' ') == 'e' ? Kind.EXPONENT.bit : 0;
        }
        negative |= first > start;
        wholeDigits = Math.max(wholeDigits, point - first);
        scale = Math.max(scale, end - point - 1);
    }

    private Kind isoKind(byte[] data, int start, int end) {
        boolean iso = end - start >= DATE_LENGTH
                && (data[start + 4] == '-' || data[start + 4] == '/')
                && data[start + 7] == data[start + 4];
        return iso ? moments().kind(data, start, end, this) : Kind.TEXT;
    }

    private Moments moments() {
        if (moments == null) {
            moments = new Moments();
        }
        return moments;
    }

    private static boolean isBool(String text) {
        return text.equals("true") || text.equals("false");
    }

    static String text(byte[] data, int start, int end) {
        return new String(data, start, end - start, ISO_8859_1);
    }

    /// Takes all that was seen of the same column elsewhere.
    public void addAll(ColumnEvidence other) {
        kinds |= other.kinds;
        nullWords.addAll(other.nullWords);
        negative |= other.negative;
        empty |= other.empty;
        blankText |= other.blankText;
        bareText |= other.bareText;
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
        earliest = Math.min(earliest, other.earliest);
        latest = Math.max(latest, other.latest);
        fineDigits = Math.max(fineDigits, other.fineDigits);
        example = example.isEmpty() ? other.example : example;
    }

    void add(Kind kind) {
        add(kind.bit);
    }

    private void add(int bits) {
        kinds |= bits;
    }

    /// Whether there were values, and none of them was mere text. A name above such values is a header.
    public boolean looksTyped() {
        return !isEmpty() && !isText();
    }

    public boolean isEmpty() {
        return kinds == 0;
    }

    public boolean isText() {
        return (kinds & Kind.TEXT.bit) != 0;
    }

    /// Whether no further value could change anything.
    public boolean isSettled() {
        return isText() && bareText;
    }

    /// Whether there were only empty cells.
    public boolean isUnused() {
        return isEmpty() && nullWords.isEmpty();
    }

    public boolean hasDates() {
        return has(Kind.DATE, Kind.DATE_TIME);
    }

    boolean has(Kind... any) {
        return (kinds & Kind.bits(any)) != 0;
    }

    /// Whether there were values, and all were of these kinds.
    boolean only(Kind... allowed) {
        return only(Kind.bits(allowed));
    }

    boolean only(int allowed) {
        return !isEmpty() && (kinds & ~allowed) == 0;
    }

    /// The type of a column that holds only integers, if one has them all.
    @Nullable
    DataType integerType(int alsoAllowed) {
        int signed = Kind.bits(Kind.SMALL_INTEGER, Kind.INT64) | alsoAllowed;
        if (only(signed)) {
            return DataType.INT64;
        }
        return only(signed | Kind.UINT64.bit) && !negative ? new DataType.Int(Long.SIZE, false) : null;
    }
}
