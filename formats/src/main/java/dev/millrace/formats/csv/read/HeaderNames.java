package dev.millrace.formats.csv.read;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Turns the fields of a header into names, and finds columns among them.
public final class HeaderNames {
    private static final Pattern WORD_BREAKS = Pattern.compile("[\\s_]");

    private HeaderNames() {}

    /// A distinct name for each field: a blank one is named by its place, and a second `a` is `a_2`.
    public static List<String> of(List<String> fields) {
        Set<String> written = fields.stream().map(String::strip).collect(Collectors.toSet());
        Set<String> names = new LinkedHashSet<>();
        Map<String, Integer> counts = new HashMap<>();
        for (String field : fields) {
            String stem = field.isBlank() ? CsvInput.positionalName(names.size()) : field.strip();
            String name = stem;
            while (names.contains(name) || (written.contains(name) && !name.equals(field.strip()))) {
                name = stem + "_" + (counts.merge(stem, 1, Integer::sum) + 1);
            }
            names.add(name);
        }
        return List.copyOf(names);
    }

    /// For each column, the field that spells its name, or -1. An exact match wins over one that differs in letter
    /// case,
    /// spaces or underscores.
    public static List<Integer> places(List<String> columns, List<String> fields) {
        Map<String, Integer> exact = new HashMap<>();
        for (int field = 0; field < fields.size(); field++) {
            exact.putIfAbsent(fields.get(field), field);
        }
        List<Integer> places = new ArrayList<>();
        columns.forEach(name -> places.add(exact.getOrDefault(name, -1)));
        if (places.contains(-1)) {
            Set<Integer> taken = new HashSet<>(places);
            Map<String, Integer> loose = new HashMap<>();
            for (int field = 0; field < fields.size(); field++) {
                if (!taken.contains(field)) {
                    loose.putIfAbsent(loosely(fields.get(field)), field);
                }
            }
            for (int column = 0; column < columns.size(); column++) {
                if (places.get(column) < 0) {
                    places.set(column, requireNonNullElse(loose.remove(loosely(columns.get(column))), -1));
                }
            }
        }
        return places;
    }

    private static String loosely(String name) {
        return WORD_BREAKS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
