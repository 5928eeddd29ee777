package dev.millrace.core.reject;

import dev.millrace.core.error.UsageException;
import java.io.Serializable;

/// How many bad rows may be skipped. A job fails at the first that passes both limits.
///
/// @param ratio of the rows read up to and including a bad one
/// @param option how the user allows more, for error messages
public record Tolerance(long rows, double ratio, String option) implements Serializable {
    public static final Tolerance NONE = none("--max-errors");

    public Tolerance {
        if (rows < 0) {
            throw new UsageException(option + " cannot be negative");
        }
    }

    public static Tolerance none(String option) {
        return new Tolerance(0, 0, option);
    }

    public static Tolerance any(String option) {
        return new Tolerance(Long.MAX_VALUE, 0, option);
    }

    boolean skips() {
        return rows > 0 || ratio > 0;
    }

    boolean allows(long bad, long read) {
        return bad <= rows || (double) bad / read <= ratio;
    }

    /// The limits in words.
    String limits() {
        String count = rows + (rows == 1 ? " bad row" : " bad rows");
        return ratio == 0 ? count : count + " or " + ratio + " of the rows so far";
    }
}
