package dev.millrace.core.bytes;

import java.util.Arrays;

/// A growing, reusable buffer for one thread. Tuned code calls [#reserve], writes into the array, then [#setSize].
public final class ByteOutput {
    private byte[] data = new byte[4 * Words.PADDING];
    private int size;

    /// The backing array; its first [#size] bytes are the content. Valid until the buffer next grows.
    public byte[] array() {
        return data;
    }

    public int size() {
        return size;
    }

    public void setSize(int newSize) {
        size = newSize;
    }

    public void clear() {
        size = 0;
    }

    /// Makes room for `length` more bytes and [Words#PADDING] after them, and returns the backing array.
    public byte[] reserve(int length) {
        if (data.length - Words.PADDING - size < length) {
            grow(length);
        }
        return data;
    }

    private void grow(int length) {
        int needed = Math.addExact(size + Words.PADDING, length);
        data = Arrays.copyOf(data, Math.max(needed, data.length + data.length / 2));
    }

    public void write(byte value) {
        reserve(1)[size++] = value;
    }

    /// As [Words#getInt] reads it.
    public void writeInt(int value) {
        Words.putInt(reserve(Integer.BYTES), size, value);
        size += Integer.BYTES;
    }

    public void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    public void write(byte[] bytes, int offset, int length) {
        System.arraycopy(bytes, offset, reserve(length), size, length);
        size += length;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(data, size);
    }
}
