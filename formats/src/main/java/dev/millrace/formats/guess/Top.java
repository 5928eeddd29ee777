package dev.millrace.formats.guess;

import dev.millrace.formats.csv.read.SampleRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// What stands at the top of one object: titles, then maybe a header, then the rows.
///
/// @param titleLines the lines above the header, or above the rows if there is none
/// @param table the records from there on
/// @param width that of most rows
record Top(int titleLines, List<SampleRecord> table, int width) {
    private static final int MAX_TITLES = 50;
    private static final int RECORDS_TO_COUNT = 200;

    /// A title that is narrower than the table may be a key and its value.
    private static final int TITLE_CELLS = 2;

    /// @param isHeader tells whether a record that is below possible titles is the header, where that is known
    static Top find(List<SampleRecord> records, @Nullable Predicate<SampleRecord> isHeader) {
        int first = records.size() > 1
                        && Dialects.isSeparatorLine(
                                String.join(",", records.getFirst().texts()))
                ? 1
                : 0;
        List<SampleRecord> rest = records.subList(first, records.size());
        int width = usualWidth(rest);
        while (width > 1
                && rest.size() > 1
                && first < MAX_TITLES
                && rest.getFirst().width() == 1
                && isComment(rest.getFirst())) {
            rest = records.subList(++first, records.size());
        }
        int titles = 0;
        while (titles < Math.min(MAX_TITLES, rest.size() - 1)
                && mayBeTitle(rest, titles, width)
                && !(isHeader != null && isHeader.test(rest.get(titles)))) {
            titles++;
        }
        if (titles > 0 && (isHeader == null ? showsHeader(rest, titles, width) : isHeader.test(rest.get(titles)))) {
            first += titles;
        }
        return at(records, first);
    }

    /// The table that starts with the record at `first`.
    static Top at(List<SampleRecord> records, int first) {
        List<SampleRecord> table = records.subList(first, records.size());
        return new Top(first == 0 ? 0 : table.getFirst().line(), table, usualWidth(table));
    }

    private static boolean mayBeTitle(List<SampleRecord> records, int index, int width) {
        SampleRecord record = records.get(index);
        if (record.width() == 0 || isRow(record)) {
            return false;
        }
        if (!spans(record, width)) {
            return record.filled() <= Math.max(TITLE_CELLS, width / 2) || isComment(record);
        }
        // A header may leave its first name out, above the labels of the rows.
        return record.filled() < width
                && record.filled() <= Math.max(width > TITLE_CELLS ? TITLE_CELLS : 1, width / 2)
                && !HeaderVotes.of(records.subList(index, records.size()), width)
                        .isConvincing();
    }

    private static boolean isComment(SampleRecord record) {
        return record.cells().getFirst().text().startsWith("#");
    }

    /// A title with a value starts with its key, and never with a number or a date.
    private static boolean isRow(SampleRecord record) {
        return record.filled() > 1 && HeaderVotes.evidence(List.of(record), 0).looksTyped();
    }

    /// Nothing is skipped unless what follows is seen to be a header.
    private static boolean showsHeader(List<SampleRecord> records, int index, int width) {
        SampleRecord header = records.get(index);
        if (!spans(header, width)) {
            return false;
        }
        HeaderVotes votes = HeaderVotes.of(records.subList(index, records.size()), width);
        SampleRecord above = records.get(index - 1);
        boolean setApart = above.filled() == 0 || above.line() + above.lines() < header.line();
        // One bare line may be the name of a single column whose values hold the delimiter.
        boolean lone = width > TITLE_CELLS
                && (index > 1 || above.width() > 1)
                && records.stream().limit(index).allMatch(title -> title.filled() <= 1);
        return votes.isConvincing() || (votes.isPlausible() && (setApart || lone));
    }

    /// The width of most records. Among equals it is the later, since titles come first.
    static int usualWidth(List<SampleRecord> records) {
        Map<Integer, Integer> counts = new HashMap<>();
        int usual = 0;
        int most = 0;
        for (SampleRecord record : records.subList(0, Math.min(RECORDS_TO_COUNT, records.size()))) {
            int count = record.width() == 0 ? 0 : counts.merge(record.width(), 1, Integer::sum);
            if (count > 0 && count >= most) {
                most = count;
                usual = record.width();
            }
        }
        return usual;
    }

    /// Whether the record has the table's width, but for empty cells at its end.
    static boolean spans(SampleRecord record, int width) {
        return record.width() == width
                || (record.width() == width + 1
                        && width > 1
                        && record.cells().getLast().isBlank());
    }

    HeaderVotes votes() {
        return HeaderVotes.of(table, width);
    }

    /// The fields of the header, without blank ones at its end that the rows lack.
    List<String> header() {
        List<String> fields = new ArrayList<>(table.getFirst().texts());
        while (fields.size() > Math.max(1, width) && fields.getLast().isBlank()) {
            fields.removeLast();
        }
        return fields;
    }
}
