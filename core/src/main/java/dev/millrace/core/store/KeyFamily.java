package dev.millrace.core.store;

import dev.millrace.core.runtime.JobContext;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A key and its numbered siblings, as ClickHouse's `s3_create_new_file_on_insert` names them: `g.csv.gz`,
/// `g.1.csv.gz`, `g.2.csv.gz`. It selects those that exist in that order, which may be none.
///
/// @param stem what stands before the number
/// @param extensions what stands after it
public record KeyFamily(String stem, String extensions) implements ObjectSelector {
    /// What [#select] takes for a number.
    public static final String NUMBERS = "[1-9]\\d{0,8}";

    /// The number goes before the first dot of the file's name.
    public static KeyFamily of(String key) {
        return of(key, 0);
    }

    /// As [#of(String)], but a dot before `from` does not count.
    public static KeyFamily of(String key, int from) {
        int dot = key.indexOf('.', Math.max(from, key.lastIndexOf('/') + 2));
        return dot < 0 ? new KeyFamily(key, "") : new KeyFamily(key.substring(0, dot), key.substring(dot));
    }

    /// @param number empty for the key itself
    public String member(String number) {
        return stem + (number.isEmpty() ? "" : "." + number) + extensions;
    }

    @Override
    public List<ObjectInfo> select(Store store, JobContext context) {
        return List.copyOf(members(store, NUMBERS).values());
    }

    /// Returns what exists by number, with the key itself as zero.
    ///
    /// @param digits a regular expression for the numbers
    public NavigableMap<Integer, ObjectInfo> members(Store store, String digits) {
        Pattern names = Pattern.compile(Pattern.quote(stem) + "(?:\\.(" + digits + "))?" + Pattern.quote(extensions));
        NavigableMap<Integer, ObjectInfo> members = new TreeMap<>();
        store.list(extensions.isEmpty() ? stem : stem + ".", 0).forEach(object -> {
            Matcher name = names.matcher(object.key());
            if (name.matches()) {
                members.put(name.group(1) == null ? 0 : Integer.parseInt(name.group(1)), object);
            }
        });
        return members;
    }
}
