package dev.millrace.testkit.google.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.schema.Field;
import dev.millrace.testkit.google.schema.FieldType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/// Reads CSV with Apache Commons CSV.
final class CsvReader implements FormatReader {
    private final Binding columns;
    private final LoadOptions.Csv options;
    private final boolean extraCells;
    private final BadRecords bad;
    private final long rowLimit;
    private final CSVFormat format;

    CsvReader(Binding columns, LoadOptions load, BadRecords bad, long rowLimit) {
        for (Binding.Slot slot : columns.slots()) {
            if (slot.field().type() == FieldType.RECORD || slot.field().mode() == Field.Mode.REPEATED) {
                throw ApiException.invalid("Cannot load CSV data with a nested or repeated field: " + slot.name());
            }
        }
        this.columns = columns;
        this.options = load.csv();
        this.extraCells = load.ignoreUnknownValues();
        this.bad = bad;
        this.rowLimit = rowLimit;
        // In this quote mode, only an unquoted marker is read as null.
        this.format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(options.delimiter())
                .setQuote(
                        options.quote().isEmpty()
                                ? null
                                : Character.valueOf(options.quote().charAt(0)))
                .setNullString(options.nullMarker())
                .setQuoteMode(QuoteMode.ALL_NON_NULL)
                .get();
    }

    @Override
    public void read(SourceFile file, RowWriter rows) throws IOException {
        try (CSVParser parser = format.parse(new CsvFraming(file.openText(), options))) {
            for (CSVRecord cells : parser) {
                try {
                    if (cells.getRecordNumber() > options.skipLeadingRows()) {
                        checkSize(cells);
                        rows.write(row(cells));
                    }
                } catch (BadRecord e) {
                    bad.add(file, cells.getRecordNumber(), String.valueOf(e.getMessage()));
                }
            }
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private void checkSize(CSVRecord cells) throws IOException {
        long characters = cells.size();
        for (String cell : cells.values()) {
            characters += cell == null ? 0 : cell.length();
        }
        if (characters * 3 > rowLimit) {
            String text =
                    cells.stream().map(cell -> requireNonNullElse(cell, "")).collect(Collectors.joining(","));
            if (Unicode.exceeds(text, rowLimit)) {
                throw new IOException("Row " + cells.getRecordNumber() + " is larger than the maximum allowed size");
            }
        }
    }

    private @Nullable Object[] row(CSVRecord cells) {
        List<Binding.Slot> slots = columns.slots();
        if (cells.size() == 1 && options.nullMarker().isEmpty() && cells.get(0) == null) {
            throw new BadRecord("A blank line may be skipped instead of loaded as NULL");
        }
        if (cells.size() < slots.size() ? !options.jaggedRows() : cells.size() > slots.size() && !extraCells) {
            throw new BadRecord("Expected " + slots.size() + " columns but found " + cells.size());
        }
        @Nullable Object[] row = columns.newRow();
        for (int i = 0; i < Math.min(cells.size(), slots.size()); i++) {
            String cell = cells.get(i);
            if (cell != null) {
                checkText(cell);
                row[slots.get(i).index()] = Cells.parse(cell, slots.get(i).field());
            }
        }
        columns.checkRequired(row);
        return row;
    }

    private void checkText(String cell) {
        if (!cell.isEmpty() && cell.equals(options.nullMarker())) {
            throw new BadRecord("A quoted null marker may or may not be loaded as NULL");
        }
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (c == '\n' || c == '\r') {
                if (!options.quotedNewlines()) {
                    throw new BadRecord("Missing close quote character (\") without allowQuotedNewlines");
                }
            } else if (c < ' ' && c != '\t' && !options.controlCharacters()) {
                throw new BadRecord("Bad character (ASCII " + (int) c + ") encountered");
            }
        }
    }
}
