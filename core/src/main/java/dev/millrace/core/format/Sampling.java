package dev.millrace.core.format;

import dev.millrace.core.error.WrongGuessException;
import dev.millrace.core.type.Field;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// How much of the input a format looks at to infer what the user has left open.
///
/// @param everything whether all the input is read beforehand, so that no value can come as a surprise
/// @param repeatable whether the job is run again after a [WrongGuessException]
/// @param surprises the stretches of text that earlier attempts failed in, one character for each byte
/// @param forTable whether the destination has types of its own, to which it converts text exactly
/// @param table the columns of such a destination, which say what is text and in which zone a time is
public record Sampling(
        boolean everything,
        boolean repeatable,
        List<String> surprises,
        boolean forTable,
        @Nullable List<Field> table) implements Serializable {
    /// Samples, with no second attempt.
    public static final Sampling ONCE = new Sampling(false, false, List.of(), false, null);

    /// One attempt settles all types. Further ones are only for a quote and for a backslash that come late.
    private static final int MAX_SURPRISES = 3;

    /// For a destination that has types of its own.
    ///
    /// @param directly whether the rows go there as they are read, with no query that needs their types
    public Sampling into(List<Field> columns, boolean directly) {
        return new Sampling(everything, repeatable, surprises, directly, columns);
    }

    /// The destination's column of this name, or else of this name in another letter case.
    public Optional<Field> target(String name) {
        if (table == null) {
            return Optional.empty();
        }
        return Stream.concat(
                        table.stream().filter(column -> column.name().equals(name)),
                        table.stream().filter(column -> column.name().equalsIgnoreCase(name)))
                .findFirst();
    }

    /// For the attempt that follows a wrong guess.
    public Sampling after(WrongGuessException failure) {
        List<String> all =
                Stream.concat(surprises.stream(), Stream.of(failure.text())).toList();
        return new Sampling(true, all.size() < MAX_SURPRISES, all, forTable, table);
    }
}
