package dev.millrace.formats.csv.read;

import java.util.List;

/// How the records of one object map to columns. It is settled at the top of the object.
///
/// @param width the fields kept for each record
/// @param minFields the fewest that a record may have; the rest are missing
/// @param maxFields the most that it may have; those beyond `width` are dropped
/// @param fieldOfColumn for each column, its field, or -1 if the object lacks it
/// @param blankFields fields that belong to no column and must be empty, as after a trailing delimiter
/// @param headerWidth the fields of the header, blank ones too; zero if there is none
record Shape(
        int width,
        int minFields,
        int maxFields,
        List<Integer> fieldOfColumn,
        List<Integer> blankFields,
        int headerWidth) {
    boolean accepts(int fieldCount) {
        return fieldCount >= minFields && fieldCount <= maxFields;
    }

    /// With one column a blank line is the only way to write an empty value, so there it is a record.
    boolean isRecord(PlainScanner.Outcome outcome) {
        return outcome == PlainScanner.Outcome.RECORD
                || (outcome == PlainScanner.Outcome.BLANK && width == 1)
                || (outcome == PlainScanner.Outcome.SPACES && minFields == 1);
    }
}
