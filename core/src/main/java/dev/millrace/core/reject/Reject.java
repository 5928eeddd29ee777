package dev.millrace.core.reject;

import dev.millrace.core.error.BadRecordException;

/// A bad row of a slice.
///
/// @param row how many rows of the parser's batch come before it
/// @param inBatch false for a malformed record, which never became a row
/// @param tolerance what allows it
record Reject(int row, boolean inBatch, RawRow raw, BadRecordException fault, Tolerance tolerance)
        implements Comparable<Reject> {
    /// The order of the input. Malformed records in a row compare equal.
    @Override
    public int compareTo(Reject other) {
        return row != other.row ? Integer.compare(row, other.row) : Boolean.compare(inBatch, other.inBatch);
    }
}
