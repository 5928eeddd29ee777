package dev.millrace.formats.csv.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.csv.ClickHouseTypeNames;
import dev.millrace.formats.print.Replacer;
import dev.millrace.formats.print.Respelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Spreads a tuple over one field for each item, as ClickHouse's CSV does. Tuples within it are spread too.
final class TupleFields implements Respelling.Speller {
    private static final String SEQUENCE_LETTERS = "tnrbf0";
    private static final String SEQUENCE_VALUES = "\t\n\r\b\f\0";

    private final CsvOutput format;
    private final Replacer escapes;

    TupleFields(CsvOutput format, Replacer escapes) {
        this.format = format;
        this.escapes = escapes;
    }

    /// The names and types of the fields that a column takes.
    static List<Map.Entry<String, String>> labels(String name, String type) {
        if (!ClickHouseTypeNames.isTuple(type)) {
            return List.of(Map.entry(name, type));
        }
        List<String> items = items(type.substring(type.indexOf('(')));
        return IntStream.range(0, items.size())
                .boxed()
                .flatMap(index -> labels(name + "." + (index + 1), items.get(index)).stream())
                .toList();
    }

    @Override
    public void spell(Column column, int row, ByteOutput out) {
        var literals = (BytesColumn) column;
        int start = literals.starts()[row];
        out.write(fields(new String(literals.data(), start, literals.ends()[row] - start, UTF_8))
                .getBytes(UTF_8));
    }

    private String fields(String literal) {
        if (literal.startsWith("(")) {
            return items(literal).stream().map(this::fields).collect(Collectors.joining(format.delimiter()));
        }
        if (literal.startsWith("'") || literal.startsWith("[")) {
            return format.quote()
                    + escapes.replace(literal.startsWith("'") ? unquoted(literal) : literal)
                    + format.quote();
        }
        return literal.equals("NULL") ? format.nullText() : literal;
    }

    private static String unquoted(String literal) {
        var value = new StringBuilder();
        int position = 1;
        while (position < literal.length() - 1) {
            boolean escaped = literal.charAt(position) == '\\';
            char next = literal.charAt(escaped ? position + 1 : position);
            int known = escaped ? SEQUENCE_LETTERS.indexOf(next) : -1;
            value.append(known < 0 ? next : SEQUENCE_VALUES.charAt(known));
            position += escaped ? 2 : 1;
        }
        return value.toString();
    }

    /// Cuts a list in parentheses at its own commas.
    private static List<String> items(String list) {
        List<String> items = new ArrayList<>();
        int start = 1;
        int depth = 0;
        boolean quoted = false;
        boolean escaped = false;
        for (int position = start; position < list.length() - 1; position++) {
            char next = list.charAt(position);
            quoted ^= next == '\'' && !escaped;
            escaped = next == '\\' && !escaped;
            if (!quoted && (next == '(' || next == '[')) {
                depth++;
            } else if (!quoted && (next == ')' || next == ']')) {
                depth--;
            } else if (!quoted && next == ',' && depth == 0) {
                items.add(list.substring(start, position).strip());
                start = position + 1;
            }
        }
        items.add(list.substring(start, list.length() - 1).strip());
        return items;
    }
}
