package dev.millrace.formats.value;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/// Says why a text is not a value of its type. The reader that catches it adds where the text stands.
public final class BadValue extends RuntimeException {
    private final @Nullable String remedy;

    /// @param problem completes a sentence whose subject is the text, as in "is not a date"
    /// @param remedy what would accept the text, if anything would
    public BadValue(String problem, @Nullable String remedy) {
        super(problem, null, false, false);
        this.remedy = remedy;
    }

    public String problem() {
        return requireNonNull(getMessage());
    }

    public @Nullable String remedy() {
        return remedy;
    }
}
