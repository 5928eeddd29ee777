package dev.millrace.cli.command;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Locations;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.core.reject.Rejects;
import dev.millrace.core.reject.Tolerance;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.Location;
import java.util.Optional;
import java.util.function.Supplier;

/// `--max-errors` and `--rejects`.
final class RejectOptions {
    private final Supplier<Optional<Long>> maxErrors;
    private final Supplier<Optional<String>> file;
    private Rejects.IfExists ifExists = Rejects.IfExists.REFUSE;

    RejectOptions(Arguments arguments) {
        maxErrors = arguments.option("--max-errors N", Long.class, "Skip up to N bad rows, and keep them in a file.");
        file = arguments.option(
                "--rejects FILE", String.class, "That file (default: millrace-rejects-*.ndjson, if any row is bad).");
    }

    /// Has the rejects of an earlier job treated as the destination is.
    void follow(WriteMode mode) {
        ifExists = switch (mode) {
            case CREATE -> Rejects.IfExists.REFUSE;
            case APPEND -> Rejects.IfExists.APPEND;
            case REPLACE -> Rejects.IfExists.REPLACE;
        };
    }

    /// The later statements of a script add to the file.
    void applyTo(JobContext context) {
        if (maxErrors.get().isPresent() || file.get().isPresent()) {
            Tolerance tolerance = maxErrors
                    .get()
                    .map(rows -> new Tolerance(rows, 0, Tolerance.NONE.option()))
                    .orElse(null);
            Location location = file.get().map(Locations::parse).orElse(null);
            if (location != null && location.store() instanceof StandardStreams) {
                throw new UsageException("--rejects needs a file, since standard output is for the good rows");
            }
            Rejects.of(context).follow(new Rejects.Policy(tolerance, location, ifExists));
            ifExists = Rejects.IfExists.APPEND;
        }
    }
}
