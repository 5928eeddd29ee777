package dev.millrace.embulk.liquid;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The source of one template.
record TemplateFile(String name, List<String> lines) {
    private static final Pattern KEY = Pattern.compile("[\\s-]*([\\w.]+):\\s");

    /// @param line from 1
    Site site(int line) {
        Matcher key = KEY.matcher(line <= lines.size() ? lines.get(line - 1) : "");
        return new Site(name, line, key.lookingAt() ? key.group(1) : "");
    }
}
