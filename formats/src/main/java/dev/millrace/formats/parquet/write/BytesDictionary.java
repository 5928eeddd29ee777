package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.Words;
import java.util.Arrays;
import java.util.stream.IntStream;

/// A dictionary of strings, or of values of 16 bytes. The first two words of each are at hand, so that short values are
/// compared without a loop.
final class BytesDictionary extends Dictionary {
    private static final int HEAD_BYTES = 2 * Long.BYTES;

    /// For each length up to [#HEAD_BYTES], the bits of the first and of the second word that belong to the value.
    private static final long[] FIRST_MASKS = masks(0);

    private static final long[] SECOND_MASKS = masks(Long.BYTES);

    private final Layout layout;
    private long[] firstWords = new long[FIRST_ENTRIES];
    private long[] secondWords = new long[FIRST_ENTRIES];
    private long[] hashes = new long[FIRST_ENTRIES];
    private int[] starts = new int[FIRST_ENTRIES];
    private int[] lengths = new int[FIRST_ENTRIES];

    BytesDictionary(Layout layout) {
        super(Character.MAX_VALUE);
        this.layout = layout;
    }

    private static long[] masks(int skipped) {
        return IntStream.rangeClosed(0, HEAD_BYTES)
                .map(length -> Math.clamp(length - (long) skipped, 0, Long.BYTES))
                .mapToLong(bytes -> bytes == Long.BYTES ? -1L : (1L << (bytes * Byte.SIZE)) - 1)
                .toArray();
    }

    @Override
    boolean findCodes(byte[] values, int count, int[] codes) {
        for (int i = 0, at = 0; i < count; i++) {
            int start = layout.start(at);
            int length = layout.length(values, at);
            int head = Math.min(length, HEAD_BYTES);
            long first = Words.getLong(values, start) & FIRST_MASKS[head];
            long second = Words.getLong(values, start + Long.BYTES) & SECOND_MASKS[head];
            long hash = mix(mix(length, first), second);
            if (length > HEAD_BYTES) {
                hash = mixTail(hash, values, start + HEAD_BYTES, start + length);
            }
            int code = find(hash, first, second, values, start, length);
            if (code < 0) {
                if (!append(values, at, start + length - at)) {
                    return false;
                }
                code = enter(hash, first, second, length);
            }
            codes[i] = code;
            at = start + length;
        }
        return true;
    }

    private static long mix(long hash, long word) {
        return (Long.rotateLeft(hash, Integer.SIZE) ^ word) * GOLDEN_RATIO;
    }

    private static long mixTail(long head, byte[] values, int from, int to) {
        long hash = head;
        for (int at = from; at < to - Long.BYTES; at += Long.BYTES) {
            hash = mix(hash, Words.getLong(values, at));
        }
        return mix(hash, Words.getLong(values, to - Long.BYTES));
    }

    /// Returns -1 for a new value.
    private int find(long hash, long first, long second, byte[] values, int start, int length) {
        for (int slot = (int) (hash >>> shift(slots)); ; slot = (slot + 1) & (slots.length - 1)) {
            int code = slots[slot] - 1;
            if (code < 0) {
                return code;
            }
            boolean sameHead = firstWords[code] == first && secondWords[code] == second && lengths[code] == length;
            if (sameHead && (length <= HEAD_BYTES || holds(code, values, start, length))) {
                return code;
            }
        }
    }

    private boolean holds(int code, byte[] values, int start, int length) {
        return Arrays.equals(entries.array(), starts[code], starts[code] + length, values, start, start + length);
    }

    private int enter(long hash, long first, long second, int length) {
        hashes[size] = hash;
        firstWords[size] = first;
        secondWords[size] = second;
        starts[size] = entries.size() - length;
        lengths[size] = length;
        return enter();
    }

    @Override
    long hash(int code) {
        return hashes[code];
    }

    @Override
    void grow(int capacity) {
        firstWords = Arrays.copyOf(firstWords, capacity);
        secondWords = Arrays.copyOf(secondWords, capacity);
        hashes = Arrays.copyOf(hashes, capacity);
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }
}
