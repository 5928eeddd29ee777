package dev.millrace.formats.parse;

/// The texts of one column for a run of rows: row `r` spans from `starts[first + r * stride]` to the same place in
/// `ends`. `data` runs at least `Words.PADDING` bytes past every span.
///
/// @param validUtf8 whether every span is known to be valid UTF-8
@SuppressWarnings("ArrayRecordComponent") // A view, never compared.
public record Spans(byte[] data, int[] starts, int[] ends, int first, int stride, boolean validUtf8) {
    public int index(int row) {
        return first + row * stride;
    }
}
