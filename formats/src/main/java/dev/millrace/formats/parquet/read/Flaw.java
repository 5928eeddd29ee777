package dev.millrace.formats.parquet.read;

import dev.millrace.core.error.JobException;

/// Says why part of a file cannot be read. Whoever knows the file and the column adds them.
final class Flaw extends RuntimeException {
    Flaw(String problem) {
        super(problem, null, false, false);
    }

    /// The file breaks the format's rules.
    static Flaw damage(String what) {
        return new Flaw("the file is damaged: " + what);
    }

    static Flaw unsupported(String feature) {
        return new Flaw(feature + " is not supported");
    }

    static void require(boolean holds, String damage) {
        if (!holds) {
            throw damage(damage);
        }
    }

    JobException at(String place) {
        return new JobException(place + ": " + getMessage());
    }
}
