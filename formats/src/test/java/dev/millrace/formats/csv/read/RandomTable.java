package dev.millrace.formats.csv.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.CsvDialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/// A seeded table of awkward strings in a random dialect, written by rules that share no code with the reader.
final class RandomTable {
    final CsvInput input;
    final List<List<String>> rows = new ArrayList<>();
    final byte[] bytes;

    private final Random random;
    private final CsvDialect dialect;
    private final List<String> pieces;
    private final int oddness;

    RandomTable(long seed) {
        random = new Random(seed);
        dialect = dialect();
        pieces = List.of(
                dialect.delimiter(),
                dialect.quote(),
                dialect.escape(),
                "\\",
                "\"",
                "\n",
                "\r\n",
                "\r",
                " ",
                "#",
                "é",
                "漢",
                "\0",
                "\t");
        oddness = pick(2, 10, 300);
        int width = pick(1, 2, 3, 7, 40);
        int skipped = pick(0, 0, 2);
        boolean header = random.nextBoolean();
        var names = IntStream.range(0, width).mapToObj(i -> "name" + i).toList();
        var schema = new Schema(names.stream()
                .map(name -> new Field(name, DataType.BINARY, true))
                .toList());
        var layout = new CsvInput.Layout(
                skipped,
                header ? CsvInput.Header.NAMES : CsvInput.Header.NONE,
                random.nextInt(6) == 0,
                random.nextInt(6) == 0);
        input = new CsvInput(schema, dialect, layout, new CsvInput.Nulls("\\N", false, false), Map.of(), Map.of());

        var text = new StringBuilder(pick("", "", "\uFEFF"));
        text.repeat("a \"title" + lineEnd(), skipped);
        text.append(header ? String.join(dialect.delimiter(), names) + lineEnd() : "");
        for (int row = random.nextInt(pick(4, 60, 3000 / width)); row > 0; row--) {
            appendRow(text, width, row == 1 && random.nextBoolean());
        }
        bytes = text.toString().getBytes(UTF_8);
    }

    private CsvDialect dialect() {
        String quote = pick("\"", "\"", "\"", "'", "«", "");
        boolean trim = random.nextInt(5) == 0;
        return new CsvDialect(
                pick(",", ",", ",", "\t", ";", "|~", "、"),
                quote,
                pick("", "", "\\"),
                quote.isEmpty() && random.nextBoolean(),
                random.nextInt(3) == 0 ? pick(CsvDialect.LineEnd.values()) : CsvDialect.LineEnd.ANY,
                pick("", "", "#", "//"),
                trim,
                !trim && random.nextInt(5) == 0,
                pick(Integer.MAX_VALUE, 5000));
    }

    private void appendRow(StringBuilder text, int width, boolean unterminated) {
        if (random.nextInt(oddness) == 0 && !dialect.comment().isEmpty()) {
            text.append(dialect.comment()).append(" it's a \"note").append(lineEnd());
        }
        List<String> row = new ArrayList<>();
        var line = new StringJoiner(dialect.delimiter());
        for (int column = 0; column < width; column++) {
            String value = random.nextInt(8) == 0 ? null : value(width == 1);
            line.add(value == null ? "\\N" : field(value));
            row.add(value == null ? null : new String(value.getBytes(UTF_8), ISO_8859_1));
        }
        String end = lineEnd();
        text.append(line).append(unterminated ? "" : end);
        text.append(width > 1 && !unterminated && random.nextInt(4 * oddness) == 0 ? end : "");
        rows.add(row);
    }

    private String value(boolean filled) {
        var value = new StringBuilder(filled ? "v" : "");
        for (int length = random.nextInt(random.nextInt(30) == 0 ? 400 : 12); length > 0; length--) {
            value.append(
                    random.nextInt(oddness) == 0
                            ? pieces.get(random.nextInt(pieces.size()))
                            : (char) ('a' + random.nextInt(26)));
        }
        String text = value.toString();
        if (dialect.strayQuotes()) {
            text = text.replace(dialect.quote(), "");
        }
        boolean bareOnly = dialect.quote().isEmpty();
        return bareOnly && !dialect.backslashSequences()
                ? text.replaceAll("[^a-zé\"]", "")
                : bareOnly ? text.replaceAll("[ #、|~]", "") : text;
    }

    private String field(String value) {
        String quote = dialect.quote();
        if (dialect.backslashSequences()) {
            return value.replace("\\", "\\\\")
                    .replace("\n", pick("\\n", "\\\n", "\\x0A"))
                    .replace("\r", "\\r")
                    .replace("\t", "\\t")
                    .replace(dialect.delimiter(), "\\" + dialect.delimiter());
        }
        boolean needed = value.contains(dialect.delimiter())
                || value.matches("(?s)[ #].*|.* |.*[\r\n].*")
                || value.startsWith(quote);
        if (quote.isEmpty() || (!needed && random.nextBoolean())) {
            return dialect.trim() && random.nextInt(oddness) == 0 ? "  " + value + " " : value;
        }
        String escape = dialect.escape();
        String inner = escape.isEmpty() ? value : value.replace(escape, escape + escape);
        return quote
                + inner.replace(quote, (escape.isEmpty() || random.nextBoolean() ? quote : escape) + quote)
                + quote;
    }

    private String lineEnd() {
        CsvDialect.LineEnd kind = dialect.lineEnd();
        boolean mixed = kind == CsvDialect.LineEnd.ANY;
        return switch (mixed
                ? CsvDialect.LineEnd.values()[
                        1 + (oddness == 300 ? dialect.delimiter().charAt(0) % 3 : random.nextInt(3))]
                : kind) {
            case CR -> "\r";
            case CRLF -> "\r\n";
            default -> "\n";
        };
    }

    /// The text with a few special bytes put in, taken out or overwritten.
    byte[] damaged() {
        var text = new StringBuilder(new String(bytes, ISO_8859_1));
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            String piece = new String(
                    pieces.get(random.nextInt(8)).repeat(pick(0, 1, 1, 2)).getBytes(UTF_8), ISO_8859_1);
            text.replace(at, Math.min(text.length(), at + random.nextInt(2)), piece);
        }
        return text.toString().getBytes(ISO_8859_1);
    }

    @SafeVarargs
    final <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
