package dev.millrace.formats.parquet.write;

import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/// A page as the file stores it, header included.
///
/// @param data from the [ArrayPool]; its first `length` bytes count
/// @param uncompressedLength with the header, too
/// @param bounds of the values that the page itself spells out, if it does so with any
@SuppressWarnings("ArrayRecordComponent") // Pages are never compared.
record Page(
        byte[] data,
        int length,
        int uncompressedLength,
        Encoding encoding,
        int nulls,
        @Nullable Bounds bounds) {}
