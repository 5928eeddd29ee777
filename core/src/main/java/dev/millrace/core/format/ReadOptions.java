package dev.millrace.core.format;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.Schema;
import java.io.Serializable;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a user has said about the input on the command line. Null leaves the choice to the format.
///
/// @param allText whether every column is a string, named by the header
/// @param quote the empty string turns quoting off
/// @param escape the empty string turns escaping off
/// @param dayFirst how to read `01/02/2024`
/// @param decimalComma how to read `1,234` and `1.234`
public record ReadOptions(
        @Nullable Schema schema,
        boolean allText,
        @Nullable Boolean header,
        @Nullable String delimiter,
        @Nullable String quote,
        @Nullable String escape,
        @Nullable String nullText,
        @Nullable Integer skipLines,
        @Nullable Boolean dayFirst,
        @Nullable Boolean decimalComma,
        Sampling sampling)
        implements Serializable {

    /// Leaves everything to the format.
    public static final ReadOptions NONE = new ReadOptions(null, false, null, null, null, null, null, null);

    public ReadOptions(
            @Nullable Schema schema,
            boolean allText,
            @Nullable Boolean header,
            @Nullable String delimiter,
            @Nullable String quote,
            @Nullable String escape,
            @Nullable String nullText,
            @Nullable Integer skipLines) {
        this(schema, allText, header, delimiter, quote, escape, nullText, skipLines, null, null, Sampling.ONCE);
    }

    /// Whether any of the options of delimited text is given.
    public boolean hasDialect() {
        return Stream.of(header, delimiter, quote, escape, nullText, skipLines, dayFirst, decimalComma)
                .anyMatch(Objects::nonNull);
    }

    /// For a format that has none of the options of delimited text.
    public void refuseDialect(String format) {
        if (hasDialect()) {
            throw new UsageException(format + " has no header, delimiter, quote, escape, null text, skipped lines, "
                    + "date order or decimal mark; leave those options out");
        }
    }

    /// A declared schema and nothing else.
    public static ReadOptions of(Schema schema) {
        return new ReadOptions(schema, false, null, null, null, null, null, null);
    }
}
