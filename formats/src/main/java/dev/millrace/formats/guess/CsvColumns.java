package dev.millrace.formats.guess;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.read.HeaderNames;
import dev.millrace.formats.csv.read.SampleRecord;
import dev.millrace.formats.infer.ColumnEvidence;
import dev.millrace.formats.infer.InferredColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The columns of all the objects that have been looked at, in the order of their first appearance, with what has been
/// seen of their values.
final class CsvColumns implements ObjLongConsumer<Batch> {
    private final List<String> names = new ArrayList<>();
    private final List<ColumnEvidence> evidence = new ArrayList<>();
    private final boolean nullWords;
    private final String quote;

    /// Columns that stand only for a delimiter at the end of a header, unless they prove to have values.
    private final Set<String> trailing = new HashSet<>();

    private int fewestFields = Schema.MAX_COLUMNS;

    CsvColumns(boolean nullWords, String quote) {
        this.nullWords = nullWords;
        this.quote = quote;
    }

    List<String> names() {
        return names;
    }

    List<ColumnEvidence> evidence() {
        return evidence;
    }

    /// Whether some object lacks most of them.
    boolean areSparse() {
        return names.size() > 2 * fewestFields;
    }

    /// The same columns, of which nothing has been seen yet.
    CsvColumns blank() {
        var blank = new CsvColumns(nullWords, quote);
        blank.place(names);
        return blank;
    }

    /// How many of a header's names are those of known columns.
    int known(List<String> header) {
        return (int) HeaderNames.places(names, header).stream()
                .filter(field -> field >= 0)
                .count();
    }

    /// Returns the evidence for each field of a header, after adding the columns that are new.
    List<ColumnEvidence> place(List<String> header) {
        fewestFields = Math.min(fewestFields, header.size());
        List<String> given = HeaderNames.of(header);
        List<Integer> places = HeaderNames.places(names, given);
        Map<Integer, ColumnEvidence> byField = new HashMap<>();
        for (int column = 0; column < places.size(); column++) {
            byField.put(places.get(column), evidence.get(column));
        }
        for (int field = header.size() - 1; field > 0 && header.get(field).isBlank(); field--) {
            trailing.add(given.get(field));
        }
        List<ColumnEvidence> ofFields = new ArrayList<>();
        for (String name : given) {
            ColumnEvidence seen = byField.get(ofFields.size());
            if (seen == null) {
                seen = new ColumnEvidence();
                names.add(name);
                evidence.add(seen);
            }
            ofFields.add(seen);
        }
        return ofFields;
    }

    /// Takes the values of the records that have the given width; the others are damaged.
    void see(List<ColumnEvidence> ofFields, List<SampleRecord> records, int width, @Nullable String nullText) {
        for (SampleRecord record : records) {
            for (int field = 0; record.width() == width && field < Math.min(width, ofFields.size()); field++) {
                SampleRecord.Cell cell = record.cells().get(field);
                if (nullText == null || cell.quoted() || !cell.text().equals(nullText)) {
                    ofFields.get(field).addCell(cell.data(), cell.start(), cell.end(), cell.quoted(), nullWords);
                }
            }
        }
    }

    @Override
    public void accept(Batch batch, long sequence) {
        for (int column = 0; column < names.size(); column++) {
            var values = (BytesColumn) batch.column(column);
            ColumnEvidence seen = evidence.get(column);
            byte[] data = values.data();
            for (int row = 0; row < batch.rows() && !seen.isSettled(); row++) {
                if (!values.isNull(row)) {
                    int end = values.ends()[row];
                    // A value is a span of the input, so a closing quote stands right after it.
                    boolean quoted = !quote.isEmpty() && data[end] == quote.charAt(0);
                    seen.addCell(data, values.starts()[row], end, quoted, nullWords);
                }
            }
        }
    }

    void addAll(CsvColumns other) {
        for (int column = 0; column < names.size(); column++) {
            evidence.get(column).addAll(other.evidence.get(column));
        }
    }

    /// Chooses the type of each.
    List<InferredColumn> typed(BiFunction<String, ColumnEvidence, InferredColumn> typing) {
        return IntStream.range(0, names.size())
                .filter(column -> !trailing.contains(names.get(column))
                        || !evidence.get(column).isUnused())
                .mapToObj(column -> typing.apply(names.get(column), evidence.get(column)))
                .toList();
    }
}
