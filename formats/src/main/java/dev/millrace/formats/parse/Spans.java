package dev.millrace.formats.parse;

/// The texts of one column for a run of rows: row `r` spans from `starts[first + r * stride]` to the same place in
/// `ends`. `data` runs at least `Words.PADDING` bytes past every span.

@SuppressWarnings("ArrayRecordComponent") // A view, never compared.
public record Spans(byte[] data, int[] starts, int[] ends, int first, int stride) {
    public int index(int row) {
        return first + row * stride;
    }
}
