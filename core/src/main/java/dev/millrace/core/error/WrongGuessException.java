package dev.millrace.core.error;

import static java.util.Objects.requireNonNull;
/// The input departs from what was inferred from samples of it. The job may succeed once all of it has been looked at.

public final class WrongGuessException extends JobException {
    private final String place;
    private final String text;

    /// @param place where the input departs, for the log
    /// @param text the input around there, one character for each byte
    public WrongGuessException(String place, String text, JobException cause) {
        super(requireNonNull(cause.getMessage()), cause);
        this.place = place;
        this.text = text;
    }

    public String place() {
        return place;
    }

    public String text() {
        return text;
    }
}
