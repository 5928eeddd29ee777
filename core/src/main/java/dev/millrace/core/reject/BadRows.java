package dev.millrace.core.reject;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.BadRecordException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Collects the bad rows of one slice from its parser and its transforms, on the worker that has the slice. Whether
/// they are too many is left to [Rejects#admit], which sees the slices in order.
public final class BadRows {
    private static final ScopedValue<BadRows> CURRENT = ScopedValue.newInstance();

    private final @Nullable Tolerance ofJob;
    private final List<Reject> found = new ArrayList<>();
    private Tolerance ofSource = Tolerance.NONE;
    private boolean fromFile;
    private String object = "";
    private @Nullable IntFunction<RawRow> origins;
    /// From a row of the present batch to that of the parser's.
    private @Nullable IntUnaryOperator parsedRow;
    private int rows;
    private int rowsRead;
    private int sourceRejects;
    private int malformed;
    /// The rows of its batch that the present operator has rejected.
    private final BitSet rejected = new BitSet(0);

    /// For reading outside a job, as of a sample.
    public BadRows() {
        this(null);
    }

    /// @param ofJob overrides what the source and the transforms allow
    BadRows(@Nullable Tolerance ofJob) {
        this.ofJob = ofJob;
    }

    /// The collector of the slice that this thread works on. Outside any, one that allows nothing.
    public static BadRows current() {
        return CURRENT.isBound() ? CURRENT.get() : new BadRows(Tolerance.NONE);
    }

    /// Reads the slice, with this as the [#current] collector.
    public Batch read(Supplier<Batch> source) {
        Batch batch = ScopedValue.where(CURRENT, this).call(source::get);
        rowsRead = batch.rows();
        rows = batch.rows();
        sourceRejects = found.size();
        return batch;
    }

    /// Runs a transform's operator on the slice, with this as the [#current] collector.
    ///
    /// @param input the name of the slice's input
    public Batch transform(String input, UnaryOperator<Batch> operator, Batch given) {
        object = input;
        rejected.clear();
        Batch batch = ScopedValue.where(CURRENT, this).call(() -> operator.apply(given));
        if (batch.rows() != rows) {
            origins = null; // The operator has not said which rows these are.
            rows = batch.rows();
        }
        return batch;
    }

    /// Sets what the slice's source allows.
    public void allow(Tolerance tolerance) {
        ofSource = tolerance;
        fromFile = true;
    }

    /// Whether the parser is to go on after a bad row.
    public boolean skips() {
        return tolerance(ofSource).skips();
    }

    /// Whether the job is sure to fail at one of the rows that the parser has reported.
    public boolean areTooMany() {
        return !mayAllow(found.size());
    }

    private boolean mayAllow(int count) {
        Tolerance tolerance = tolerance(ofSource);
        return tolerance.ratio() > 0 || count <= tolerance.rows();
    }

    /// What a parser throws for a row that it would have skipped if allowed.
    public BadRecordException refusal(BadRecordException fault) {
        return refusal(fault, tolerance(ofSource));
    }

    /// Tells how to find the text of any row of the parser's batch, as it is before any are removed.
    public void findTextBy(IntFunction<RawRow> finder) {
        origins = finder;
    }

    /// Reports a record that the parser could not make a row of. Call it only if it [#skips].
    ///
    /// @param rowsBefore how many rows of the batch come before it
    /// @return whether later ones can still matter
    public boolean malformed(int rowsBefore, RawRow raw, BadRecordException fault) {
        found.add(new Reject(rowsBefore, false, raw, fault, tolerance(ofSource)));
        return mayAllow(++malformed);
    }

    /// Reports a row of the parser's batch that holds a bad value, or throws unless it [#skips].
    ///
    /// @return whether later ones can still matter
    public boolean refused(int row, RawRow raw, BadRecordException fault) {
        if (!skips()) {
            throw refusal(fault);
        }
        found.add(new Reject(row, true, raw, fault, tolerance(ofSource)));
        return mayAllow(found.size() - malformed);
    }

    /// Takes the [#refused] rows out of the parser's batch. If they [#areTooMany], it ends at the one that is too many,
    /// where the parser may have stopped. A transform can still find an earlier one among the rest.
    public void removeFrom(Batch batch) {
        if (found.isEmpty()) {
            return;
        }
        int end = areTooMany() ? inOrder().get((int) tolerance(ofSource).rows()).row() : batch.rows();
        int[] listed = new int[found.size() + batch.rows() - end];
        int count = 0;
        for (Reject reject : found) {
            if (reject.inBatch() && reject.row() < end) {
                listed[count++] = reject.row();
            }
        }
        for (int row = end; row < batch.rows(); row++) {
            listed[count++] = row;
        }
        int[] removed = Arrays.copyOf(listed, count);
        if (removed.length > 0) {
            batch.remove(removed);
            parsedRow = kept -> kept + removedBefore(kept, removed);
        }
    }

    private static int removedBefore(int kept, int[] removed) {
        int low = 0;
        for (int high = removed.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (removed[middle] - middle <= kept) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /// Reports a row that a transform cannot take, or throws if nothing allows that. The transform leaves it out.
    ///
    /// @param row in the batch that the operator was given
    /// @param column from 1
    /// @param own what the transform's own options allow
    /// @param values spells the row, for a source that has no text of it
    public void reject(
            int row,
            int column,
            String name,
            String problem,
            @Nullable String remedy,
            Tolerance own,
            Supplier<byte[]> values) {
        if (!rejected.get(row)) {
            rejected.set(row);
            int parsed = parsedRow == null ? row : parsedRow.applyAsInt(row);
            RawRow raw = origins == null ? new RawRow(object, -1, 0, values.get(), new byte[0]) : origins.apply(parsed);
            var position = new BadRecordException.Position(raw.object(), raw.line(), column, name);
            var fault = new BadRecordException(position, problem, remedy);
            if (!tolerance(own).skips()) {
                throw refusal(fault, tolerance(own));
            }
            found.add(new Reject(parsed, true, raw, fault, tolerance(own)));
        }
    }

    /// The text of a row of the parser's batch, if it has any.
    public @Nullable RawRow origin(int row) {
        return origins == null ? null : origins.apply(parsedRow == null ? row : parsedRow.applyAsInt(row));
    }

    /// Tells which rows of its batch an operator passes on. The array is used until the slice is done.
    public void keep(int[] kept, int count) {
        IntUnaryOperator earlier = parsedRow;
        parsedRow = earlier == null ? row -> kept[row] : row -> earlier.applyAsInt(kept[row]);
        rows = count;
    }

    /// How many of the rows that were read the transforms have rejected.
    public int rejectedByTransforms() {
        return found.size() - sourceRejects;
    }

    /// The slice's records, good and bad. The rows of a query's result are none.
    int records() {
        return fromFile ? rowsRead + sourceRejects : 0;
    }

    List<Reject> inOrder() {
        if (found.size() > 1) {
            found.sort(null);
        }
        return found;
    }

    private Tolerance tolerance(Tolerance own) {
        return ofJob == null ? own : ofJob;
    }

    private static BadRecordException refusal(BadRecordException fault, Tolerance tolerance) {
        return fault.advising("to skip such rows, use " + tolerance.option());
    }
}
