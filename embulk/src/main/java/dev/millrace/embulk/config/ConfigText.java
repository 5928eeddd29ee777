package dev.millrace.embulk.config;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/// YAML, and where each part of it was written.
///
/// @param spans in order; none if the text is the file's own
public record ConfigText(String file, String yaml, List<Span> spans) {
    /// A part of a rendered template that comes from one line of one file. It ends where the next one starts.
    ///
    /// @param start counted in code points
    /// @param filledIn whether it is the value of a variable, which may be a secret
    public record Span(int start, String file, int line, boolean filledIn) {}

    public static ConfigText of(Path file) {
        return new ConfigText(file.toString(), Document.text(file), List.of());
    }

    /// @param line of the YAML, from 0
    Span origin(int index, int line) {
        return spans.isEmpty() ? new Span(index, file, line + 1, false) : spans.get(spanAt(index));
    }

    boolean isFilledIn(int start, int end) {
        return !spans.isEmpty()
                && spans.subList(spanAt(start), spanAt(Math.max(start, end - 1)) + 1).stream()
                        .anyMatch(Span::filledIn);
    }

    private int spanAt(int index) {
        int found =
                Collections.binarySearch(spans, new Span(index, file, 0, false), Comparator.comparingInt(Span::start));
        return found >= 0 ? found : -found - 2;
    }
}
