package dev.millrace.formats.print;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/// Checks options that name columns.
public final class ColumnOptions {
    private ColumnOptions() {}

    /// Throws a [UsageException] unless each name is that of a column whose type suits the option.
    ///
    /// @param use completes "cannot be", as in "embedded as JSON"
    public static void check(Set<String> names, Schema schema, String use, Predicate<DataType> suits) {
        for (String name : new TreeSet<>(names)) {
            int index = schema.names().indexOf(name);
            String refusal = "column " + Messages.quote(name) + " cannot be " + use + ": ";
            if (index < 0) {
                throw new UsageException(refusal + "there is no such column" + Messages.suggest(name, schema.names()));
            }
            if (!suits.test(schema.field(index).type())) {
                throw new UsageException(
                        refusal + "its type is " + schema.field(index).type());
            }
        }
    }
}
