package dev.millrace.core.format;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.Schema;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// What a user has said about the input on the command line. Null leaves the choice to the format.
///
/// @param allText whether every column is a string, named by the header
/// @param quote the empty string turns quoting off
/// @param escape the empty string turns escaping off
public record ReadOptions(
        @Nullable Schema schema,
        boolean allText,
        @Nullable Boolean header,
        @Nullable String delimiter,
        @Nullable String quote,
        @Nullable String escape,
        @Nullable String nullText,
        int skipLines)
        implements Serializable {

    /// The columns, or null if all are to be strings. The user must have said one or the other.
    public @Nullable Schema declared() {
        if (schema == null && !allText) {
            throw new UsageException("declare the columns, as in --schema 'id UInt32, name String', "
                    + "or read them all as strings with --all-text");
        }
        return schema;
    }

    /// For a format that has none of the options of delimited text.
    public void refuseDialect(String format) {
        if (!equals(new ReadOptions(schema, allText, null, null, null, null, null, 0))) {
            throw new UsageException(format
                    + " has no header, delimiter, quote, escape, null text or skipped lines; leave those options out");
        }
    }

    /// A declared schema and nothing else.
    public static ReadOptions of(Schema schema) {
        return new ReadOptions(schema, false, null, null, null, null, null, 0);
    }
}
