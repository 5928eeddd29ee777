package dev.millrace.core.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Little-endian access to byte arrays: the first byte of the text is the lowest byte of the word.
public final class Words {
    /// Spare bytes that buffers keep after their content, so that a word or vector may run over its end.
    public static final int PADDING = 64;

    /// Multiplying a byte by this repeats it in all eight places.
    public static final long EACH_BYTE = 0x0101010101010101L;

    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final long LOW_BITS = ~HIGH_BITS;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static long getLong(byte[] data, int offset) {
        return (long) LONGS.get(data, offset);
    }

    public static void putLong(byte[] data, int offset, long word) {
        LONGS.set(data, offset, word);
    }

    public static int getInt(byte[] data, int offset) {
        return (int) INTS.get(data, offset);
    }

    public static void putInt(byte[] data, int offset, int word) {
        INTS.set(data, offset, word);
    }

    public static long repeat(byte value) {
        return (value & 0xFF) * EACH_BYTE;
    }

    /// Sets the high bit of exactly those bytes in which the two words agree.
    public static long equalBytes(long word, long other) {
        // Adding 0x7F to a byte's low seven bits carries into its high bit unless they are all zero.
        long difference = word ^ other;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }
}
