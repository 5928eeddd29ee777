package dev.millrace.cli.command;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Locations;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.FileType;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.core.reject.Rejects;
import dev.millrace.core.reject.Tolerance;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.Location;
import java.util.Optional;
import java.util.function.Supplier;

/// `--max-errors` and `--rejects`.
final class RejectOptions {
    private static final String MAX_ERRORS = "--max-errors N";

    private final Supplier<Optional<Long>> maxErrors;
    private final Supplier<Optional<String>> file;
    private Rejects.IfExists ifExists = Rejects.IfExists.REFUSE;

    RejectOptions(Arguments arguments) {
        this(
                arguments.option(MAX_ERRORS, Long.class, "Skip up to N bad rows, and keep them in a file."),
                arguments.option(
                        "--rejects FILE",
                        String.class,
                        "That file (default: millrace-rejects-*.ndjson, if any row is bad)."));
    }

    private RejectOptions(Supplier<Optional<Long>> maxErrors, Supplier<Optional<String>> file) {
        this.maxErrors = maxErrors;
        this.file = file;
    }

    /// For a command that commits nothing, and so keeps no row.
    static RejectOptions withoutFile(Arguments arguments) {
        return new RejectOptions(arguments.option(MAX_ERRORS, Long.class, "Skip up to N bad rows."), Optional::empty);
    }

    /// Has the rejects of an earlier job treated as the destination is.
    void follow(WriteMode mode) {
        ifExists = switch (mode) {
            case CREATE -> Rejects.IfExists.REFUSE;
            case APPEND -> Rejects.IfExists.APPEND;
            case REPLACE -> Rejects.IfExists.REPLACE;
        };
    }

    private static Location locate(String name) {
        Location location = Locations.parse(name);
        if (location.store() instanceof StandardStreams) {
            throw new UsageException("--rejects needs a file, since standard output is for the good rows");
        }
        if (!FileType.ofKey(location.key()).codecs().isEmpty()) {
            throw new UsageException("--rejects writes plain NDJSON, so its name cannot end in a codec's extension");
        }
        return location;
    }

    void applyTo(JobContext context) {
        if (maxErrors.get().isPresent() || file.get().isPresent()) {
            Tolerance tolerance = maxErrors
                    .get()
                    .map(rows -> new Tolerance(rows, 0, Tolerance.NONE.option()))
                    .orElse(null);
            Location location = file.get().map(RejectOptions::locate).orElse(null);
            Rejects.of(context).follow(new Rejects.Policy(tolerance, location, ifExists));
        }
    }

    /// Call it when a job has succeeded, so that the later statements of a script add to its file.
    void appendFromNowOn() {
        ifExists = Rejects.IfExists.APPEND;
    }
}
