package dev.millrace.formats.json.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.error.Messages;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Why the text at a position of the buffer cannot be read. It may yet prove to be no fault: the scan may have started
/// from a wrong guess, or reached the end of a chunk.
final class Flaw extends RuntimeException {
    final int position;

    /// Whether the record may be skipped for it.
    boolean skippable = true;

    private boolean misfit;
    private final int column;
    private final @Nullable String columnName;
    private final @Nullable String remedy;

    Flaw(int position, @Nullable Member member, String problem, @Nullable String remedy) {
        super(problem, null, false, false);
        this.position = position;
        this.column = member == null ? 0 : Math.max(0, member.column);
        this.columnName = member == null ? null : Messages.printable(member.name);
        this.remedy = remedy;
    }

    /// Makes this a flaw that ends the reading whatever the tolerance: a limit, or a fault that is not the record's.
    Flaw fatal() {
        skippable = false;
        return this;
    }

    /// Makes this a fault of columns that were inferred.
    Flaw misfit() {
        misfit = true;
        return fatal();
    }

    boolean isMisfit() {
        return misfit;
    }

    /// @param end that of the text which there is of the object
    static Flaw unclosed(byte[] data, int start, int end) {
        return new Flaw(
                start,
                null,
                "the object " + Messages.quote(data, start, end) + " is never closed",
                "the input may be cut short");
    }

    /// @param line the line at `start`, which is not after the flaw
    BadRecordException in(String object, byte[] data, int start, long line) {
        long breaks =
                IntStream.range(start, position).filter(at -> data[at] == '\n').count();
        var fault = new BadRecordException(
                new BadRecordException.Position(object, line + breaks, column + 1, columnName),
                requireNonNull(getMessage()),
                remedy);
        return misfit ? fault.asMisfit() : fault;
    }
}
