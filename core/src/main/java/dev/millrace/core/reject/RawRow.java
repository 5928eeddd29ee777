package dev.millrace.core.reject;

/// A record as the input spells it.
///
/// @param offset of its first byte in the object's decoded text, or -1 if the source is not text
/// @param line the one on which it starts, or 0 if the source is not text
/// @param bytes without the line end
/// @param header what stands above the object's first record, without the last line end; may be empty
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record RawRow(String object, long offset, long line, byte[] bytes, byte[] header) {}
