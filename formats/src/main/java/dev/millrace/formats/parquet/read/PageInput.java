package dev.millrace.formats.parquet.read;

import dev.millrace.core.bytes.Words;

/// The unread part of a page. Its array runs [Words#PADDING] bytes past it, but nothing there can be taken.
final class PageInput {
    private static final int VARINT_BITS = 7;
    private static final int VARINT_MASK = 0x7F;

    private final byte[] data;
    private final int end;
    private int position;

    PageInput(byte[] data, int start, int end) {
        this.data = data;
        this.position = start;
        this.end = end;
    }

    byte[] data() {
        return data;
    }

    int position() {
        return position;
    }

    int remaining() {
        return end - position;
    }

    /// Passes over `length` bytes, and returns where they start.
    int take(long length) {
        Flaw.require(length >= 0 && length <= end - position, "a page ends before its values do");
        position += (int) length;
        return position - (int) length;
    }

    /// Passes over `length` bytes, and returns them.
    PageInput split(long length) {
        int start = take(length);
        return new PageInput(data, start, position);
    }

    int unsignedByte() {
        return Byte.toUnsignedInt(data[take(1)]);
    }

    int int32() {
        return Words.getInt(data, take(Integer.BYTES));
    }

    long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += VARINT_BITS) {
            byte next = data[take(1)];
            value |= (long) (next & VARINT_MASK) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw Flaw.damage("a number in a page has no end");
    }

    long zigzag() {
        long value = varint();
        return (value >>> 1) ^ -(value & 1);
    }
}
