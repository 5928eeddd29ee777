package dev.millrace.cli.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/// The rows of the loads, written and read by Commons CSV.
final class Rows {
    record Row(long id, String note) {}

    static final String SCHEMA = "id Int64, note String";

    /// What a destination holds before an append or a replace.
    static final List<Row> OLD = List.of(new Row(-2, "old"), new Row(-1, "older"));

    private static final List<String> HEADER = List.of("id", "note");
    private static final String AWKWARD = "\",\n é漢";

    private Rows() {}

    /// Rows of about 250 bytes that hardly compress.
    static List<Row> random(int count) {
        var random = new Random(count);
        return LongStream.range(0, count)
                .mapToObj(id -> {
                    var note = new StringBuilder("n");
                    random.ints(random.nextInt(500), '0', '[').forEach(note::appendCodePoint);
                    note.append(AWKWARD.charAt(random.nextInt(AWKWARD.length())))
                            .append('.');
                    return new Row(id, note.toString());
                })
                .toList();
    }

    static List<Row> sorted(List<Row> rows) {
        return rows.stream().sorted(Comparator.comparingLong(Row::id)).toList();
    }

    static byte[] toCsv(List<Row> rows) {
        var text = new StringBuilder();
        try (CSVPrinter out =
                CSVFormat.RFC4180.builder().setRecordSeparator('\n').get().print(text)) {
            out.printRecord(HEADER);
            for (Row row : rows) {
                out.printRecord(row.id, row.note);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString().getBytes(UTF_8);
    }

    static List<Row> fromCsv(byte[] csv) {
        return fromCsv(new String(csv, UTF_8));
    }

    static List<Row> fromCsv(String csv) {
        try (var records = CSVFormat.RFC4180.builder().setHeader().get().parse(new StringReader(csv))) {
            return records.stream()
                    .map(record -> new Row(Long.parseLong(record.get("id")), record.get("note")))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
