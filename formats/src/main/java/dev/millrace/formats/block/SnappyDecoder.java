package dev.millrace.formats.block;

import dev.millrace.core.bytes.Words;
import java.util.Objects;

/// Restores raw Snappy. Columns of numbers make very short elements that repeat the last few bytes, for which the
/// library's portable build is slow. Here those take a few whole words each, which may run over the element's end.
final class SnappyDecoder implements BlockDecompressor {
    private static final int KIND_MASK = 3;
    private static final int LITERAL = 0;
    private static final int NEAR_COPY = 1;
    private static final int MAX_COPY_BYTES = 64;
    private static final int SHORT_BYTES = 2 * Long.BYTES;

    /// A literal's tag holds lengths up to this, and above it the number of bytes that hold the length.
    private static final int MAX_INLINE_LENGTH = 60;

    /// How far from both ends the fast loop stops.
    private static final int MARGIN = MAX_COPY_BYTES + Long.BYTES;

    /// The most input for one call of the fast loop, which is compiled sooner if it is called often.
    private static final int STRETCH_BYTES = 2048;

    /// For each distance of under 8, what repeats that many bytes through a word, and the bytes of whole repeats in it.
    private static final long[] REPEATERS = new long[Long.BYTES];

    private static final int[] STRIDES = new int[Long.BYTES];

    static {
        for (int distance = 1; distance < Long.BYTES; distance++) {
            for (int at = 0; at < Long.BYTES; at += distance) {
                REPEATERS[distance] |= 1L << (at * Byte.SIZE);
            }
            STRIDES[distance] = Long.BYTES - Long.BYTES % distance;
        }
    }

    // The next byte to read and to write.
    private int in;
    private int out;

    @Override
    public int decompressAtMost(byte[] block, int offset, int length, byte[] target, int at, int room)
            throws CorruptBlockException {
        Objects.checkFromIndexSize(offset, length, block.length);
        Objects.checkFromIndexSize(at, room, target.length);
        int inEnd = offset + length;
        in = offset;
        out = at;
        long size = size(block, inEnd);
        if (size > room) {
            throw CorruptBlockException.tooLarge(room);
        }
        int outEnd = at + (int) size;
        while (in < inEnd) {
            usual(block, Math.min(inEnd - MARGIN, in + STRETCH_BYTES), target, at, outEnd - MARGIN);
            careful(block, inEnd, target, at, outEnd);
        }
        require(out == outEnd);
        return (int) size;
    }

    private long size(byte[] block, int inEnd) throws CorruptBlockException {
        long size = 0;
        for (int shift = 0; ; shift += 7) {
            require(in < inEnd && shift < Integer.SIZE);
            size |= (block[in] & 0x7FL) << shift;
            if (block[in++] >= 0) {
                return size;
            }
        }
    }

    /// Takes elements up to either limit, or up to one that is long, far or wrong.
    private void usual(byte[] block, int inLimit, byte[] target, int first, int outLimit) {
        int from = in;
        int to = out;
        while (from < inLimit && to < outLimit) {
            int word = Words.getInt(block, from);
            int kind = word & KIND_MASK;
            int length = ((word & 0xFF) >>> 2) + 1;
            if (kind == LITERAL) {
                if (length > MAX_INLINE_LENGTH) {
                    break;
                }
                copy(block, from + 1, target, to, length);
                from += 1 + length;
            } else {
                // All ones for a near copy, which keeps three bits of its distance in the tag.
                int near = (kind - 2) >> 31;
                int distance = ((word >>> 8) & (0xFFFF >>> (near & 8))) | ((word << 3) & 0x700 & near);
                length = (length & ~near) | ((((word >>> 2) & 7) + 4) & near);
                if (kind == KIND_MASK || distance == 0 || distance > to - first) {
                    break;
                }
                if (distance < Long.BYTES) {
                    repeat(target, to, distance, length);
                } else {
                    copy(target, to - distance, target, to, length);
                }
                from += 1 + kind;
            }
            to += length;
        }
        in = from;
        out = to;
    }

    private static void copy(byte[] source, int from, byte[] target, int to, int length) {
        Words.putLong(target, to, Words.getLong(source, from));
        Words.putLong(target, to + Long.BYTES, Words.getLong(source, from + Long.BYTES));
        for (int done = SHORT_BYTES; done < length; done += Long.BYTES) {
            Words.putLong(target, to + done, Words.getLong(source, from + done));
        }
    }

    private static void repeat(byte[] target, int to, int distance, int length) {
        long unit = Words.getLong(target, to - distance) & ((1L << (distance * Byte.SIZE)) - 1);
        long pattern = unit * REPEATERS[distance];
        int stride = STRIDES[distance];
        Words.putLong(target, to, pattern);
        Words.putLong(target, to + stride, pattern);
        Words.putLong(target, to + 2 * stride, pattern);
        Words.putLong(target, to + 3 * stride, pattern);
        for (int done = 4 * stride; done < length; done += stride) {
            Words.putLong(target, to + done, pattern);
        }
    }

    /// Takes one element of any kind, and touches no byte beyond it.
    private void careful(byte[] block, int inEnd, byte[] target, int first, int outEnd) throws CorruptBlockException {
        int tag = (int) number(block, inEnd, 1);
        int kind = tag & KIND_MASK;
        long length = (tag >>> 2) + 1L;
        if (kind == LITERAL) {
            length = length > MAX_INLINE_LENGTH ? number(block, inEnd, (int) length - MAX_INLINE_LENGTH) + 1 : length;
            require(length <= inEnd - in && length <= outEnd - out);
            System.arraycopy(block, in, target, out, (int) length);
            in += (int) length;
            out += (int) length;
            return;
        }
        long distance = number(block, inEnd, 1 << (kind - 1));
        if (kind == NEAR_COPY) {
            distance |= (tag >>> 5) << Byte.SIZE;
            length = ((tag >>> 2) & 7) + 4L;
        }
        require(distance > 0 && distance <= out - first && length <= outEnd - out);
        for (int end = out + (int) length; out < end; out++) {
            target[out] = target[out - (int) distance];
        }
    }

    private long number(byte[] block, int inEnd, int bytes) throws CorruptBlockException {
        require(bytes <= inEnd - in);
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            value |= (block[in++] & 0xFFL) << (i * Byte.SIZE);
        }
        return value;
    }

    private static void require(boolean holds) throws CorruptBlockException {
        if (!holds) {
            throw new CorruptBlockException("a block is not valid Snappy");
        }
    }
}
