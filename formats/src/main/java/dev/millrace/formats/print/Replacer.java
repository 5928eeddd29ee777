package dev.millrace.formats.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.bytes.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Copies text and replaces a few short sequences in it: the escaping of every text format. Where sequences overlap,
/// the longest wins. Spans are of padded arrays, and up to sixteen bytes after a copy are overwritten.
public final class Replacer {
    /// Changes nothing.
    public static final Replacer NONE = new Replacer(Map.of());

    /// Longer values are measured, so that one huge value does not take many times its size in memory.
    private static final int MAX_ESTIMATED_BYTES = 1 << 14;

    /// @param shorter the next rule to try among those with the same first byte
    private record Rule(
            Literal sequence, Literal replacement, @Nullable Rule shorter) {}

    private final @Nullable Rule[] rulesByFirstByte = new Rule[256];
    private final ByteSieve sieve;
    private final int maxGrowth;

    /// @param replacements by sequence. Apart from control characters, sequences have at most four first bytes.
    public Replacer(Map<String, String> replacements) {
        List<String> sequences = new ArrayList<>(replacements.keySet());
        // In this order a sequence comes after those that it starts with, and so is tried before them.
        Collections.sort(sequences);
        List<Integer> firstBytes = new ArrayList<>();
        int growth = 1;
        for (String text : sequences) {
            var sequence = new Literal(text);
            var replacement = new Literal(requireNonNull(replacements.get(text)));
            int first = sequence.firstByte();
            if (rulesByFirstByte[first] == null) {
                firstBytes.add(first);
            }
            rulesByFirstByte[first] = new Rule(sequence, replacement, rulesByFirstByte[first]);
            growth = Math.max(growth, Math.ceilDiv(replacement.length(), sequence.length()));
        }
        this.sieve = new ByteSieve(firstBytes);
        this.maxGrowth = growth;
    }

    public String replace(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        byte[] copy = new byte[bytes.length * maxGrowth + Words.PADDING];
        int end = copy(Arrays.copyOf(bytes, bytes.length + Words.PADDING), 0, bytes.length, copy, 0);
        return new String(copy, 0, end, UTF_8);
    }

    /// Copies a span with its sequences replaced, and returns the end of the copy.
    public int copy(byte[] data, int start, int end, byte[] text, int at) {
        int ordinary = sieve.copyOrdinary(data, start, end - start, text, at);
        return ordinary == end - start ? at + ordinary : replaceFrom(data, start + ordinary, end, text, at + ordinary);
    }

    private int replaceFrom(byte[] data, int special, int end, byte[] text, int at) {
        int from = special;
        int to = at;
        while (from < end) {
            Rule rule = ruleAt(data, from, end);
            if (rule == null) {
                text[to++] = data[from++];
            } else {
                to = rule.replacement.put(text, to);
                from += rule.sequence.length();
            }
            int ordinary = sieve.copyOrdinary(data, from, end - from, text, to);
            from += ordinary;
            to += ordinary;
        }
        return to;
    }

    /// Copies a span that holds none of the sequences. If it holds one, returns false and leaves part of a copy.
    public boolean copyIfPlain(byte[] data, int start, int end, byte[] text, int at) {
        int ordinary = sieve.copyOrdinary(data, start, end - start, text, at);
        return ordinary == end - start || isPlainFrom(data, start + ordinary, end, text, at + ordinary);
    }

    private boolean isPlainFrom(byte[] data, int special, int end, byte[] text, int at) {
        int from = special;
        while (from < end && ruleAt(data, from, end) == null) {
            text[at + from - special] = data[from];
            from++;
            from += sieve.copyOrdinary(data, from, end - from, text, at + from - special);
        }
        return from == end;
    }

    /// Returns a length that no value of the column exceeds, either as it is or once copied.
    public long maxLength(BytesColumn column, int rows) {
        int longest = longest(column, rows);
        if (longest <= MAX_ESTIMATED_BYTES) {
            return (long) longest * maxGrowth;
        }
        long max = (long) MAX_ESTIMATED_BYTES * maxGrowth;
        for (int row = 0; row < rows; row++) {
            int start = column.starts()[row];
            int end = column.ends()[row];
            if (!column.isNull(row) && end - start > MAX_ESTIMATED_BYTES) {
                max = Math.max(max, end - start + (maxGrowth - 1L) * replacedBytes(column.data(), start, end));
            }
        }
        return max;
    }

    private static int longest(BytesColumn column, int rows) {
        int[] starts = column.starts();
        int[] ends = column.ends();
        int longest = 0;
        if (column.hasNulls()) {
            for (int row = 0; row < rows; row++) {
                longest = Math.max(longest, (ends[row] - starts[row]) * (column.isNull(row) ? 0 : 1));
            }
        } else {
            for (int row = 0; row < rows; row++) {
                longest = Math.max(longest, ends[row] - starts[row]);
            }
        }
        return longest;
    }

    /// The number of bytes in the span that belong to sequences, or more.
    private long replacedBytes(byte[] data, int start, int end) {
        long count = 0;
        for (int at = sieve.find(data, start, end); at < end; at = sieve.find(data, at + 1, end)) {
            Rule rule = ruleAt(data, at, end);
            count += rule == null ? 0 : rule.sequence.length();
        }
        return count;
    }

    private @Nullable Rule ruleAt(byte[] data, int start, int end) {
        Rule rule = rulesByFirstByte[data[start] & 0xFF];
        while (rule != null && !rule.sequence.starts(data, start, end)) {
            rule = rule.shorter;
        }
        return rule;
    }
}
