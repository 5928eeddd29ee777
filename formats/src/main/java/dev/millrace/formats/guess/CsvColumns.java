package dev.millrace.formats.guess;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.reject.BadRows;
import dev.millrace.core.reject.RawRow;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.read.HeaderNames;
import dev.millrace.formats.csv.read.SampleRecord;
import dev.millrace.formats.infer.ColumnEvidence;
import dev.millrace.formats.infer.InferredColumn;
import java.util.ArrayList;
import java.util.Arrays;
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
    private final boolean refusesHeaders;

    /// Columns that stand only for a delimiter at the end of a header, unless they prove to have values.
    private final Set<String> trailing = new HashSet<>();

    private int fewestFields = Schema.MAX_COLUMNS;

    CsvColumns(boolean nullWords, String quote) {
        this(nullWords, quote, false);
    }

    private CsvColumns(boolean nullWords, String quote, boolean refusesHeaders) {
        this.refusesHeaders = refusesHeaders;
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
    ///
    /// @param refusesHeaders whether a row of the columns' names is an error
    CsvColumns blank(boolean refusesHeaders) {
        var blank = new CsvColumns(nullWords, quote, refusesHeaders);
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
        if (refusesHeaders && names.size() > 1) {
            refuseHeaders(batch);
        }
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

    /// Files that were joined bring their headers along.
    private void refuseHeaders(Batch batch) {
        List<byte[]> spelled = names.stream().map(name -> name.getBytes(UTF_8)).toList();
        for (int row = 0; row < batch.rows(); row++) {
            int column = 0;
            while (column < names.size() && spells((BytesColumn) batch.column(column), row, spelled.get(column))) {
                column++;
            }
            if (column == names.size()) {
                RawRow raw = requireNonNull(BadRows.current().origin(row));
                throw Headers.repeated(raw.object(), raw.line(), new String(raw.bytes(), UTF_8));
            }
        }
    }

    /// A space or a byte-order mark may come before the name.
    private static boolean spells(BytesColumn values, int row, byte[] name) {
        int start = values.ends()[row] - name.length;
        return !values.isNull(row)
                && start >= values.starts()[row]
                && Arrays.equals(values.data(), start, start + name.length, name, 0, name.length)
                && new String(values.data(), values.starts()[row], start - values.starts()[row], UTF_8)
                        .replace('\uFEFF', ' ')
                        .isBlank();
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
