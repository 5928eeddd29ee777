package dev.millrace.formats.avro.read;

import dev.millrace.core.error.JobException;

/// Why a file cannot be read. Whoever knows the file's name adds it.
final class Flaw extends RuntimeException {
    Flaw(String problem) {
        super(problem, null, false, false);
    }

    static Flaw damage(String problem) {
        return new Flaw("the Avro data is damaged: " + problem);
    }

    JobException in(String place) {
        return new JobException(place + ": " + getMessage());
    }
}
