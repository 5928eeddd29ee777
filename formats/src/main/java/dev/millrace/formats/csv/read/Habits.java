package dev.millrace.formats.csv.read;

import dev.millrace.formats.parse.Notation;
import java.io.Serializable;
import java.util.Map;

/// What samples have shown of an input, beyond its dialect.
///
/// @param notations by column name, where not the standard one
/// @param titleLines by object name, what to skip in place of the layout's lines
/// @param unseen which of a quote and a backslash have no meaning yet, since no sample had them; to meet one is a fault
/// @param sparse whether some object lacks most of the columns
public record Habits(Map<String, Notation> notations, Map<String, Integer> titleLines, String unseen, boolean sparse)
        implements Serializable {
    public static final Habits NONE = new Habits(Map.of(), Map.of(), "", false);

    /// Thrown by a parser that meets one of the unseen characters.
    public static final class UnseenMark extends RuntimeException {
        UnseenMark(String value, boolean quote) {
            super(
                    value + " has the first " + (quote ? "quote" : "backslash") + " of the input, which may be data; "
                            + (quote
                                    ? "keep it with --quote '', or drop it with --quote '\"'"
                                    : "keep it with --escape '', or decode it with --escape '\\'"),
                    null,
                    false,
                    false);
        }
    }

    public Habits {
        notations = Map.copyOf(notations);
        titleLines = Map.copyOf(titleLines);
    }
}
