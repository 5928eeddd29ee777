package dev.millrace.formats.json.read;

import dev.millrace.core.bytes.ByteOutput;

/// What one chunk of an object hands to the next: the bytes that complete no record yet, and where they stand.
final class Seam {
    final ByteOutput tail = new ByteOutput();

    /// The line on which the tail starts.
    long line = 1;

    /// The size of the tail when it was last found to be incomplete.
    int scannedBytes;

    /// Whether the array that holds the records is open.
    boolean inArray;
}
