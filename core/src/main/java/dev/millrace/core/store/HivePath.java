package dev.millrace.core.store;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Directories named `key=value`.
public final class HivePath {
    public static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    /// Those that Hive escapes, and the rest of those that globs or file systems treat specially.
    private static final String SPECIAL = "\"#%'*/:=?\\{}[]^<>|";

    private HivePath() {}

    /// The name of one directory, whatever the value holds. An empty value is `key=`.
    public static String directory(String key, @Nullable String value) {
        String text = value == null ? NULL : value.equals(NULL) ? "%5F" + NULL.substring(1) : escape(value);
        return escape(key).replaceFirst("^\\.", "%2E") + "=" + text;
    }

    private static String escape(String text) {
        return Percent.encode(text, c -> SPECIAL.indexOf(c) >= 0);
    }

    /// Returns the keys of a file's directories, with their values still escaped. Of a repeated key, the innermost
    /// counts.
    public static Map<String, String> parse(String path) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String directory : path.substring(0, path.lastIndexOf('/') + 1).split("/", -1)) {
            int equals = directory.indexOf('=');
            if (equals > 0) {
                pairs.put(Percent.decode(directory.substring(0, equals)), directory.substring(equals + 1));
            }
        }
        return pairs;
    }
}
