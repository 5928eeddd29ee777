package dev.millrace.sql.syntax;

import dev.millrace.core.file.WriteMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A statement with the clauses that any may have.
///
/// @param format of its result
/// @param text as it was written, secrets included, but without inline rows
public record Command(
        Statement statement,
        List<Setting> settings,
        @Nullable String format,
        @Nullable Outfile outfile,
        String text) {
    /// `INTO OUTFILE`.
    public record Outfile(
            String path, WriteMode mode, @Nullable String compression) {}
}
