package dev.millrace.formats.csv.read;

import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.reject.BadRows;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;

/// Takes the faults of one chunk and either throws each or reports it as a row to skip.
///
/// @param atTop whether no record of the object comes before the chunk
/// @param lacksHeader whether a first record that is malformed is the header
record Faults(CsvInput input, Schema schema, Shape shape, BadRows badRows, boolean atTop, boolean lacksHeader) {
    /// Converts a run into the rows from `firstRow` on.
    void convert(Converter converter, byte[] data, Records run, RunText text, int firstRow) {
        for (Records.Gap gap : run.gaps) {
            if (!skip(text.gap(gap), text, firstRow + gap.start().cells() / shape.width())) {
                break;
            }
        }
        converter.convert(data, run.cells, shape, firstRow, refusal -> refuse(refusal, text, firstRow));
    }

    /// Explains the record at which the indexing stopped.
    ///
    /// @param malformed as opposed to having outgrown the limit on size
    BadRecordException ofRest(RunText text, boolean malformed, int rowsBefore) {
        BadRecordException fault = diagnose(text.rest()).ofRecord(atTop && rowsBefore == 0);
        if (!malformed || isHeader(rowsBefore)) {
            return fault;
        }
        return badRows.skips()
                ? fault.advising("it cannot be skipped, since the quote runs over rows with more than "
                        + Indexer.MAX_FIELDS_TO_RECOVER + " fields in all")
                : badRows.refusal(fault);
    }

    private boolean skip(Diagnosis.Text malformed, RunText text, int rowsBefore) {
        BadRecordException fault = diagnose(malformed).ofRecord(atTop && rowsBefore == 0);
        if (isHeader(rowsBefore)) {
            throw fault;
        }
        return badRows.malformed(rowsBefore, text.raw(malformed), fault);
    }

    private boolean refuse(Converter.Refusal refusal, RunText text, int firstRow) {
        Diagnosis.Text record = text.record(refusal.record());
        BadRecordException fault = diagnose(record).ofValue(refusal);
        if (isWrongGuess(refusal.field())) {
            throw fault.asMisfit();
        }
        return badRows.refused(firstRow + refusal.record(), text.raw(record), fault);
    }

    /// A value that does not fit an inferred type, or that stands below a blank name which was taken for no column's,
    /// is a fault of the guess and not of the row.
    private boolean isWrongGuess(int field) {
        int column = shape.fieldOfColumn().indexOf(field);
        return input.inferred()
                && (column < 0
                        ? input.layout().header() == CsvInput.Header.SOME_NAMES && field < shape.headerWidth()
                        : !(schema.field(column).type() instanceof DataType.Text));
    }

    /// Without its header, nothing tells which field of an object is which column.
    private boolean isHeader(int rowsBefore) {
        return lacksHeader && atTop && rowsBefore == 0;
    }

    private Diagnosis diagnose(Diagnosis.Text text) {
        return new Diagnosis(input, schema, shape, text);
    }
}
