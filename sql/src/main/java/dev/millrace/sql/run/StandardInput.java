package dev.millrace.sql.run;

import dev.millrace.sql.syntax.Position;
import org.jspecify.annotations.Nullable;

/// Standard input can be read once. A second reader would take it for empty, or take the terminal from the shell.
public final class StandardInput {
    private @Nullable String refusal;

    /// Keeps all tables from reading it.
    public void holdStatements() {
        refusal = "the statements come from standard input, so rows cannot; write them after the format's name, "
                + "or pass the statement as an argument";
    }

    void take(Position at) {
        if (refusal != null) {
            throw at.error(refusal);
        }
        refusal = "standard input has been read already; insert its rows into a table to use them again";
    }
}
