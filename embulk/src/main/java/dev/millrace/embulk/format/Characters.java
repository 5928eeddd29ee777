package dev.millrace.embulk.format;

import dev.millrace.embulk.config.Section;

/// Options that take a single character.
final class Characters {
    private Characters() {}

    /// As in Embulk, empty text means the default too.
    static String orDefault(Section options, String key, String fallback) {
        String text = options.text(key, "");
        if (text.codePoints().count() > 1) {
            throw options.require(key)
                    .expected(text.equals("\\t") ? "one character (a tab is \"\\t\")" : "one character");
        }
        return text.isEmpty() ? fallback : text;
    }
}
