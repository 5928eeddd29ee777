package dev.millrace.google.bigquery.schema;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// BigQuery's rules for the names of columns. It never tells names apart by letter case.
public final class ColumnNames {
    private static final int MAX_COLUMNS = 10_000;
    private static final Pattern ALLOWED =
            Pattern.compile("[\\p{L}\\p{N}\\p{M}\\p{Pc}\\p{Pd}\\p{Zs}\\s&%=+:'<>#|]{1,300}");
    private static final Pattern RESERVED =
            Pattern.compile("(?i)_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER"
                    + "|_CHANGE_(SEQUENCE_NUMBER|TYPE|TIMESTAMP)");

    private ColumnNames() {}

    /// What two spellings of one name have in common.
    public static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /// Throws a [UsageException] unless one table can have all of these columns.
    public static void check(List<String> names) {
        if (names.size() > MAX_COLUMNS) {
            throw new UsageException("a BigQuery table has at most " + MAX_COLUMNS + " columns, not " + names.size());
        }
        checkDistinct(names);
        for (String name : names) {
            Matcher reserved = RESERVED.matcher(name);
            if (reserved.lookingAt()) {
                throw refusal(name, "names that start with " + reserved.group() + " are reserved");
            }
            if (!ALLOWED.matcher(name).matches()) {
                throw refusal(name, "a name has 1 to 300 letters, digits, spaces and _ - & % = + : ' < > # |");
            }
        }
    }

    public static void checkDistinct(List<String> names) {
        Map<String, String> seen = new HashMap<>();
        for (String name : names) {
            String other = seen.put(key(name), name);
            if (other != null) {
                throw refusal(name, "it would be taken for " + Messages.quote(other));
            }
        }
    }

    private static UsageException refusal(String name, String rule) {
        return new UsageException(
                "BigQuery cannot have a column named " + Messages.quote(name) + ": " + rule + "; rename it");
    }
}
