package dev.millrace.formats.avro.write;

/// The byte before a cell of a nullable column that says which branch of its union follows.
final class Branch {
    static final String NULL = "\0";
    static final int MAX_BYTES = 1;

    /// Branch 1, as a varint.
    private static final byte VALUE = 2;

    private final int length;

    Branch(boolean nullable) {
        this.length = nullable ? MAX_BYTES : 0;
    }

    /// Starts a cell that is not null, and returns where its value goes. Without a union the value covers the byte.
    int put(byte[] data, int at) {
        data[at] = VALUE;
        return at + length;
    }
}
