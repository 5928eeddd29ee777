package dev.millrace.cli.command;

import dev.millrace.sql.filter.RowQuery;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// `--select` and `--where`.
final class FilterOptions {
    private final Supplier<Optional<String>> select;
    private final Supplier<Optional<String>> where;

    FilterOptions(Arguments arguments) {
        select = arguments.option(
                "--select COLUMNS", String.class, "The columns to copy, in SQL: 'id, price * 2 AS twice, _file'.");
        where = arguments.option(
                "--where CONDITION", String.class, "Copies only the rows that pass this SQL: 'price > 100'.");
    }

    /// Null if neither is given, and then nothing of SQL is loaded.
    @Nullable
    RowQuery query() {
        return select.get().isEmpty() && where.get().isEmpty()
                ? null
                : RowQuery.of(clause(select, "--select: "), clause(where, "--where: "));
    }

    private static RowQuery.@Nullable Clause clause(Supplier<Optional<String>> option, String place) {
        return option.get().map(text -> new RowQuery.Clause(text, place)).orElse(null);
    }
}
