package dev.millrace.sql.duck;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/// Native memory by address. Values move in bulk, to and from arrays: loops over arrays are fast long before the
/// compiler has unfolded the handles behind single accesses.
final class Memory {
    @SuppressWarnings("restricted")
    private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private Memory() {}

    /// Copies `count` items of the array, from index `from` on.
    static void write(Object array, int from, ValueLayout item, long address, int count) {
        MemorySegment.copy(array, from, ALL, item, address, count);
    }

    /// Copies `count` items into the array, from index `at` on.
    static void read(long address, ValueLayout item, Object array, int at, int count) {
        MemorySegment.copy(ALL, item, address, array, at, count);
    }

    static long word(long address) {
        long[] word = new long[1];
        read(address, JAVA_LONG, word, 0, 1);
        return word[0];
    }

    /// Reads UTF-8 up to a NUL.
    static String text(long address) {
        var bytes = new ByteArrayOutputStream();
        for (long at = address; ALL.get(JAVA_BYTE, at) != 0; at++) {
            bytes.write(ALL.get(JAVA_BYTE, at));
        }
        return bytes.toString(UTF_8);
    }
}
