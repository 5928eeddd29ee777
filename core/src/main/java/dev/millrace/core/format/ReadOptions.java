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

    /// A declared schema and nothing else.
    public static ReadOptions of(Schema schema) {
        return new ReadOptions(schema, false, null, null, null, null, null, 0);
    }
}
