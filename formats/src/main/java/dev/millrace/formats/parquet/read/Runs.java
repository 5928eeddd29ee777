package dev.millrace.formats.parquet.read;

import dev.millrace.core.bytes.Words;
import java.util.Arrays;

/// Small numbers in runs that are either repeated or bit-packed, indexed so that a reader can start anywhere.
final class Runs {
    private static final int GROUP = 8;

    /// The most whole bytes that can be shifted to any bit of a word and still span no more than two words.
    private static final int BITS_AT_ONCE = 56;

    private static final int PAIR_BITS = BITS_AT_ONCE / 2;

    private final byte[] data;
    private final int width;
    private final long mask;

    /// The index of each run's first number, and then the count of all.
    private int[] firsts = new int[GROUP];

    /// Where each run's bytes start; inverted for a repeated one.
    private int[] offsets = new int[GROUP];

    private int size;

    private Runs(byte[] data, int width) {
        Flaw.require(width <= Integer.SIZE, "numbers are packed in over 32 bits");
        this.data = data;
        this.width = width;
        this.mask = (1L << width) - 1;
    }

    /// Takes `count` numbers in the hybrid of both kinds of run.
    static Runs hybrid(PageInput in, int width, int count) {
        var runs = new Runs(in.data(), width);
        for (int left = count; left > 0; left = count - runs.firsts[runs.size]) {
            long header = in.varint();
            long length = header >>> 1;
            Flaw.require(length <= Integer.MAX_VALUE, "a run is too long");
            if ((header & 1) == 0) {
                runs.addRepeated(in, (int) Math.min(length, left));
            } else {
                runs.addPacked(in, (int) Math.min(length * GROUP, left));
            }
        }
        return runs;
    }

    /// Takes `count` bits that have no header.
    static Runs bits(PageInput in, int count) {
        var runs = new Runs(in.data(), 1);
        runs.addPacked(in, count);
        return runs;
    }

    private void addRepeated(PageInput in, int length) {
        int bytes = Math.ceilDiv(width, Byte.SIZE);
        int offset = in.take(bytes);
        long stored = Words.getLong(data, offset) & ((1L << (bytes * Byte.SIZE)) - 1);
        Flaw.require(stored <= mask, "a repeated number is wider than its run");
        add(~offset, length);
    }

    private void addPacked(PageInput in, int length) {
        add(in.take(Math.ceilDiv((long) length * width, Byte.SIZE)), length);
    }

    private void add(int offset, int length) {
        if (length == 0) {
            return;
        }
        if (size + 1 == firsts.length) {
            firsts = Arrays.copyOf(firsts, 2 * firsts.length);
            offsets = Arrays.copyOf(offsets, firsts.length);
        }
        offsets[size] = offset;
        firsts[size + 1] = firsts[size] + length;
        size++;
    }

    /// The number that a run repeats.
    private int repeated(int run) {
        return (int) (Words.getLong(data, ~offsets[run]) & mask);
    }

    /// Copies `count` numbers, starting with number `from`, to the start of `out`.
    void read(int from, int count, int[] out) {
        int found = Arrays.binarySearch(firsts, 0, size, from);
        int run = found >= 0 ? found : -found - 2;
        for (int done = 0; done < count; run++) {
            int length = Math.min(count - done, firsts[run + 1] - from - done);
            if (offsets[run] < 0) {
                Arrays.fill(out, done, done + length, repeated(run));
            } else {
                unpack(offsets[run], from + done - firsts[run], length, out, done);
            }
            done += length;
        }
    }

    private void unpack(int offset, int from, int count, int[] out, int at) {
        int head = Math.min(count, -from & (GROUP - 1));
        int groups = (count - head) / GROUP;
        int body = head + groups * GROUP;
        int start = offset + (from + head) / GROUP * width;
        unpackSingly(offset, from, head, out, at);
        if (width <= Short.SIZE) {
            unpackNarrow(data, start, width, groups, out, at + head);
        } else if (width <= PAIR_BITS) {
            unpackPairs(data, start, width, groups, out, at + head);
        } else {
            unpackSingly(offset, from + head, body - head, out, at + head);
        }
        unpackSingly(offset, from + body, count - body, out, at + body);
    }

    private void unpackSingly(int offset, int from, int count, int[] out, int at) {
        long bit = (long) from * width;
        for (int i = 0; i < count; i++, bit += width) {
            out[at + i] = (int) ((Words.getLong(data, offset + (int) (bit >>> 3)) >>> (bit & 7)) & mask);
        }
    }

    /// A group takes `width` bytes, and each half of it fits in a word.
    private static void unpackNarrow(byte[] data, int start, int width, int groups, int[] out, int at) {
        int mask = (1 << width) - 1;
        int halfBytes = width / 2;
        int halfBits = width % 2 * 4;
        for (int i = at, position = start; i < at + groups * GROUP; i += GROUP, position += width) {
            long low = Words.getLong(data, position);
            long high = Words.getLong(data, position + halfBytes) >>> halfBits;
            out[i] = (int) low & mask;
            out[i + 4] = (int) high & mask;
            low >>>= width;
            high >>>= width;
            out[i + 1] = (int) low & mask;
            out[i + 5] = (int) high & mask;
            low >>>= width;
            high >>>= width;
            out[i + 2] = (int) low & mask;
            out[i + 6] = (int) high & mask;
            out[i + 3] = (int) (low >>> width) & mask;
            out[i + 7] = (int) (high >>> width) & mask;
        }
    }

    private static void unpackPairs(byte[] data, int start, int width, int groups, int[] out, int at) {
        int mask = (1 << width) - 1;
        for (int i = at, bit = 0; i < at + groups * GROUP; i += 2, bit += 2 * width) {
            long pair = Words.getLong(data, start + (bit >>> 3)) >>> (bit & 7);
            out[i] = (int) pair & mask;
            out[i + 1] = (int) (pair >>> width) & mask;
        }
    }

    /// Whether numbers of one bit are plainly all ones, as a single run.
    boolean isOneRunOfOnes() {
        return size == 1 && offsets[0] < 0 && repeated(0) == 1;
    }

    /// Returns numbers of one bit as a bit set, with a spare word at its end.
    long[] toBits() {
        long[] bits = new long[firsts[size] / Long.SIZE + 2];
        for (int run = 0; run < size; run++) {
            for (int index = firsts[run]; index < firsts[run + 1]; index += BITS_AT_ONCE) {
                long word = offsets[run] < 0
                        ? -repeated(run)
                        : Words.getLong(data, offsets[run] + (index - firsts[run]) / Byte.SIZE);
                word &= (1L << Math.min(BITS_AT_ONCE, firsts[run + 1] - index)) - 1;
                int shift = index % Long.SIZE;
                bits[index / Long.SIZE] |= word << shift;
                bits[index / Long.SIZE + 1] |= word >>> 1 >>> (Long.SIZE - 1 - shift);
            }
        }
        return bits;
    }
}
