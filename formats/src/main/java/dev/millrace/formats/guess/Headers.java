package dev.millrace.formats.guess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.error.Messages;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.csv.read.CsvInput;
import dev.millrace.formats.csv.read.SampleRecord;
import dev.millrace.formats.scan.Seams;
import java.util.List;

/// Decides by the first object whether each has a header. Where a record may not be what it seems, the user is asked
/// rather than a row or a column being misread.
final class Headers {
    /// With fewer rows of values, text in a second record may as well be a value too.
    private static final int ROWS_TO_BE_SURE = 3;

    private final String firstObject;
    private final int skipped;
    private final String delimiter;
    private final boolean open;
    private final boolean present;
    private final boolean convincing;
    private final int width;

    /// @param named what the format's name and the options say
    Headers(CsvInput named, CsvDialect dialect, Samples.Sampled first, Excerpt body, Top top) {
        this.firstObject = first.name();
        this.skipped = named.layout().skipLines();
        this.delimiter = dialect.delimiter();
        this.open = named.layout().header() == CsvInput.Header.DETECT;
        this.width = top.width();
        String start = body.text().lines().findFirst().orElse("");
        String encoding = named.encodingAdvice(start.getBytes(ISO_8859_1));
        if (open && (start.startsWith("{\"") || start.startsWith("[{\"")) && start.matches(".*}[,\\]]?")) {
            throw new BadRecordException(
                    new BadRecordException.Position(firstObject, skipped + 1L, 1, null),
                    Messages.quote(body.bytes(), 0, start.length()) + " looks like JSON",
                    "read it with --from ndjson, or as a row of text with --no-header");
        }
        if (encoding != null || width == 0) {
            throw new BadRecordException(
                    new BadRecordException.Position(firstObject, skipped + 1L, 1, null),
                    "cannot take the columns from " + Messages.quote(body.bytes(), 0, start.length()),
                    requireNonNullElse(
                            encoding,
                            "it starts no well-formed record of at most " + (Seams.MAX_RECORD_BYTES >> 20) + " MiB"));
        }
        SampleRecord record = top.table().getFirst();
        HeaderVotes votes = top.votes();
        if (open && votes.isSplit()) {
            throw doubt(firstObject, record, "may be the header or a row", "say which with --header or --no-header");
        }
        // A first record that is malformed is left for the parser to report.
        this.present = open
                ? votes.isPlausible() && record.width() > 0
                : named.layout().header() != CsvInput.Header.NONE;
        this.convincing = votes.isConvincing();
        if (present && record.width() == 0) {
            throw doubt(
                    firstObject,
                    record,
                    "is no well-formed header",
                    "close the quote, and double any quote inside a name");
        }
        if (isInferred()) {
            refuseSecondHeader(top);
        }
    }

    boolean isPresent() {
        return present;
    }

    /// Whether there is a header that the user has not vouched for.
    boolean isInferred() {
        return open && present;
    }

    /// A row of units, or the header of a second table, would otherwise become data and turn every column to text.
    private void refuseSecondHeader(Top top) {
        List<SampleRecord> table = top.table();
        SampleRecord second = table.size() > ROWS_TO_BE_SURE + 1 ? table.get(1) : null;
        if (second != null && second.width() == width) {
            HeaderVotes votes = HeaderVotes.of(table.subList(1, table.size()), width);
            if (votes.isConvincing() && (votes.names() > 1 || (second.filled() == 1 && width > 2))) {
                throw doubt(
                        firstObject,
                        second,
                        "looks like a second header",
                        "take it as the header with --skip-lines " + (skipped + second.line())
                                + ", or as a row with --header");
            }
        }
        for (SampleRecord record : table.subList(1, width > 1 ? table.size() : 1)) {
            if (record.repeats(table.getFirst())) {
                throw repeated(firstObject, skipped + record.line() + 1L, String.join(delimiter, record.texts()));
            }
        }
    }

    static BadRecordException repeated(String object, long line, String text) {
        return new BadRecordException(
                new BadRecordException.Position(object, line, 1, null),
                Messages.quote(text) + " repeats the header",
                "remove it, or take it as a row with --header");
    }

    /// Whether the fields are mostly the names of columns that other objects have.
    boolean areKnown(List<String> fields, CsvColumns columns) {
        return 2 * columns.known(fields)
                > Math.min(fields.size(), columns.names().size());
    }

    /// The fields of an object's header, or names by place if there is none.
    List<String> names(String object, Top top, CsvColumns columns) {
        SampleRecord record = top.table().getFirst();
        if (!present) {
            if (open && top.votes().isConvincing() && !object.equals(firstObject)) {
                throw doubt(
                        object,
                        record,
                        "looks like a header, which " + firstObject + " lacks",
                        "if it is a row, use --no-header");
            }
            return CsvInput.positionalNames(width);
        }
        List<String> header = top.header();
        boolean related = areKnown(header, columns) || ((convincing || !open) && columns.known(header) > 0);
        if (!object.equals(firstObject) && !related) {
            throw doubt(
                    object,
                    record,
                    "does not name the columns of " + firstObject,
                    "if the files have no header, use --no-header; else copy them apart");
        }
        return header;
    }

    private BadRecordException doubt(String object, SampleRecord record, String problem, String remedy) {
        String shown = record.width() == 0 ? "this line" : Messages.quote(String.join(delimiter, record.texts()));
        return new BadRecordException(
                new BadRecordException.Position(object, skipped + record.line() + 1L, 1, null),
                shown + " " + problem,
                remedy);
    }
}
