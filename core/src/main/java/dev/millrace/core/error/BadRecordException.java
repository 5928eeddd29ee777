package dev.millrace.core.error;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// A record of the input that cannot be read as declared.
public final class BadRecordException extends JobException {
    /// Where a fault is.
    ///
    /// @param line the physical line, from 1, on which the faulty field starts; 0 if the source has no lines
    /// @param column the field's position in its record, from 1
    /// @param columnName null for a field that belongs to no column
    public record Position(
            String object, long line, int column, @Nullable String columnName) implements Serializable {
        @Override
        public String toString() {
            String name = columnName == null ? "" : " (" + columnName + ")";
            return object + (line == 0 ? "" : ", line " + line) + ", column " + column + name;
        }
    }

    private final Position position;
    private final boolean misfit;

    /// @param problem what was found and why it is refused
    /// @param remedy what would accept it, if anything would
    public BadRecordException(Position position, String problem, @Nullable String remedy) {
        this(position, remedy == null ? problem : problem + "; " + remedy, false);
    }

    private BadRecordException(Position position, String reason, boolean misfit) {
        super(position, reason);
        this.position = position;
        this.misfit = misfit;
    }

    /// The same fault, with one more remedy.
    public BadRecordException advising(String remedy) {
        return new BadRecordException(position, reason() + "; " + remedy, misfit);
    }

    /// The same fault, put down to columns that were inferred rather than to the record.
    public BadRecordException asMisfit() {
        return new BadRecordException(position, reason(), true);
    }

    public boolean isMisfit() {
        return misfit;
    }

    /// The message without the position.
    public String reason() {
        return requireNonNull(getMessage()).substring((position + ": ").length());
    }

    public Position position() {
        return position;
    }
}
