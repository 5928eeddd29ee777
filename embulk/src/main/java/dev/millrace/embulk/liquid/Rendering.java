package dev.millrace.embulk.liquid;

import dev.millrace.core.error.UsageException;
import dev.millrace.embulk.config.ConfigText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/// Gathers what a template prints, and notes where each piece was written.
final class Rendering {
    private static final int MAX_CHARS = 3 << 20;

    private final StringBuilder text = new StringBuilder();
    private final List<ConfigText.Span> spans = new ArrayList<>();
    private int codePoints;
    private int captures;

    /// Prints the template's own text, or the value of a tag. While a block is being captured, returns it instead.
    String print(String piece, Site site, boolean filledIn) {
        if (text.length() + piece.length() > MAX_CHARS) {
            throw site.error("the template gives more than 3 MiB of text");
        }
        if (captures > 0) {
            return piece;
        }
        int line = site.line();
        for (String part : filledIn ? List.of(piece) : List.of(piece.split("(?<=\n)", -1))) {
            if (!part.isEmpty()) {
                spans.add(new ConfigText.Span(codePoints, site.file(), line++, filledIn));
                text.append(part);
                codePoints += part.codePointCount(0, part.length());
            }
        }
        return "";
    }

    /// Renders a block whose tag wants the text for itself, as `capture` does.
    Object captured(Supplier<Object> block) {
        captures++;
        try {
            return block.get();
        } finally {
            captures--;
        }
    }

    ConfigText finish(String file) {
        if (spans.isEmpty()) {
            throw new UsageException(file + " gives no text");
        }
        return new ConfigText(file, text.toString(), List.copyOf(spans));
    }
}
