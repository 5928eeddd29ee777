package dev.millrace.formats.print;

import dev.millrace.core.batch.Column;

/// Prints a type whose values are short and are spelled with a few ASCII characters: all but strings and JSON.
/// One that is never prepared can print any row of any column.
public abstract class ValuePrinter implements CellPrinter {
    static final String DIGITS = "0123456789";

    private final int maxLength;
    private final String alphabet;

    ValuePrinter(int maxLength, String alphabet) {
        this.maxLength = maxLength;
        this.alphabet = alphabet;
    }

    /// Whether every character of `text` can occur in a printed value. A format needs to inspect the values only if
    /// this holds for one of its special texts.
    public final boolean mayPrint(String text) {
        return !text.isEmpty() && text.chars().allMatch(c -> alphabet.indexOf(c) >= 0);
    }

    final int maxLength() {
        return maxLength;
    }

    @Override
    public long prepare(Column column, int rows) {
        return maxLength;
    }
}
