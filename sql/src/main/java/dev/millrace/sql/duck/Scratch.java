package dev.millrace.sql.duck;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/// The arguments of some calls, in native memory until closed. Methods return addresses.
final class Scratch implements AutoCloseable {
    private final Arena arena;

    Scratch() {
        this(false);
    }

    /// @param shared whether another thread may close it
    @SuppressWarnings("MustBeClosedChecker") // It is closed with this object.
    Scratch(boolean shared) {
        this.arena = shared ? Arena.ofShared() : Arena.ofConfined();
    }

    long word(long value) {
        long address = arena.allocate(JAVA_LONG).address();
        Memory.write(new long[] {value}, 0, JAVA_LONG, address, 1);
        return address;
    }

    /// UTF-8 with a NUL after it.
    long text(String text) {
        byte[] bytes = (text + '\0').getBytes(UTF_8);
        return bytes(bytes, bytes.length);
    }

    long bytes(byte[] data, int length) {
        return arena.allocateFrom(JAVA_BYTE, MemorySegment.ofArray(data), JAVA_BYTE, 0, length)
                .address();
    }

    MemorySegment result() {
        return arena.allocate(Api.RESULT);
    }

    @Override
    public void close() {
        arena.close();
    }
}
