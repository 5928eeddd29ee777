package dev.millrace.core.bytes;

/// Takes bytes in order.
@FunctionalInterface
public interface ByteSink {
    /// Keeps no reference to `data`.
    void write(byte[] data, int offset, int length);
}
