package dev.millrace.formats.json.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.reject.BadRows;
import dev.millrace.core.reject.RawRow;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Seams;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/// One worker's reader of JSON objects. No thread sees all the bytes:
///
/// 1. Scan the body of the chunk from a [Guess], while the workers before do the same.
/// 2. Take over the tail of the chunk before, and scan it with the head of this one. If that ends between records, the
///    guess is proved. If not, drop the body and scan on through the chunk.
/// 3. Hand the new tail and its line to the next chunk, and only then convert.
///
/// The buffer holds the chunk, then a copy of the tail and the head, then the values that were respelled.
final class NdjsonParser implements ChunkParser {
    private final Seams<Seam> seams;
    private final Meter meter;
    private final ObjectScanner front;
    private final ObjectScanner body;
    private final ValueConverter converter;
    private final ByteOutput buffer = new ByteOutput();
    private Seams.@Nullable Claim<Seam> claim;

    NdjsonParser(NdjsonInput input, Schema schema, List<Integer> columns, Seams<Seam> seams, Meter meter) {
        this.seams = seams;
        this.meter = meter;
        this.front = new ObjectScanner(new Members(input, schema.fields(), columns));
        this.body = new ObjectScanner(new Members(input, schema.fields(), columns));
        this.converter = new ValueConverter(schema, columns, input);
    }

    @Override
    public void claim(String object, Chunk chunk) {
        claim = seams.claim(object, chunk);
    }

    @Override
    public Batch parse() {
        Seams.Claim<Seam> claimed = requireNonNull(claim);
        Chunk chunk = claimed.chunk();
        BadRows badRows = BadRows.current();
        Flaw malformed;
        try (var _ = meter.busy(Stage.INDEX)) {
            buffer.clear();
            chunk.moveTo(buffer.reserve(chunk.length() + 1), 0);
            buffer.setSize(chunk.length() + 1);
            ObjectScanner.Stop guessed = Guess.scan(body, buffer.array(), chunk.length(), badRows.skips());
            front.skips = badRows.skips();
            body.skips = badRows.skips();
            claimed.awaitSeam(meter);
            malformed = join(claimed, guessed);
        } catch (RuntimeException | Error e) {
            claimed.given().completeExceptionally(e);
            throw e;
        }
        claimed.handOn(malformed != null);
        try (var _ = meter.busy(Stage.CONVERT)) {
            return convert(malformed, badRows);
        }
    }

    /// A refused value comes before the malformed record that stopped the scan, so it is reported first.
    private Batch convert(@Nullable Flaw malformed, BadRows badRows) {
        SortedMap<Integer, Flaw> refusals = converter.convert(front, body, buffer, badRows.skips());
        badRows.findTextBy(this::raw);
        skipGaps(front.places, 0, badRows);
        skipGaps(body.places, front.rows, badRows);
        for (Map.Entry<Integer, Flaw> refusal : refusals.entrySet()) {
            int row = refusal.getKey();
            BadRecordException fault = places(row).explain(refusal.getValue(), place(row), buffer.array());
            if (!refusal.getValue().skippable) {
                throw fault;
            }
            if (!badRows.refused(row, raw(row), fault)) {
                break;
            }
        }
        if (malformed != null && !badRows.areTooMany()) {
            ObjectScanner run = malformed.position >= front.start ? front : body;
            var rest = new Places.Place(run.end, run.end, run.lines());
            BadRecordException fault = run.places.explain(malformed, rest, buffer.array());
            throw malformed.skippable ? badRows.refusal(fault) : fault;
        }
        badRows.removeFrom(converter.batch());
        return converter.batch();
    }

    private void skipGaps(Places places, int firstRow, BadRows badRows) {
        for (Places.Gap gap : places.gaps) {
            BadRecordException fault = places.explain(gap.flaw(), gap.place(), buffer.array());
            if (!badRows.malformed(firstRow + gap.rowsBefore(), places.raw(gap.place(), buffer.array()), fault)) {
                return;
            }
        }
    }

    private RawRow raw(int row) {
        return places(row).raw(place(row), buffer.array());
    }

    private Places places(int row) {
        return row < front.rows ? front.places : body.places;
    }

    private Places.Place place(int row) {
        return places(row).ofRow(row < front.rows ? row : row - front.rows);
    }

    /// Settles the two runs and the next seam, and returns what ends the reading, if anything does.
    private @Nullable Flaw join(Seams.Claim<Seam> claimed, ObjectScanner.Stop guessed) {
        Seam seam = claimed.seam();
        Chunk chunk = claimed.chunk();
        int chunkEnd = chunk.length();
        int joinedBytes = seam.tail.size() + chunkEnd;
        front.reset(buffer.size());
        front.places.settle(claimed.object(), claimed.offset() - seam.tail.size() - front.start, seam.line);
        if (claimed.mayPutOff(seam.scannedBytes)) {
            seam.tail.write(buffer.array(), 0, chunkEnd);
            body.reset(chunkEnd);
            return null;
        }
        buffer.reserve(joinedBytes + 1); // At once, since growing by half after a long tail would waste much.
        buffer.write(seam.tail.array(), 0, seam.tail.size());
        boolean proved = extendFront(0, body.start, seam, false) == ObjectScanner.Stop.CLEAN;
        if (!proved) {
            extendFront(body.start, chunkEnd, seam, chunk.isLast());
            body.reset(chunkEnd);
        } else if (guessed == ObjectScanner.Stop.FLAWED || chunk.isLast()) {
            body.scan(buffer.array(), chunkEnd, seam, chunk.isLast());
        }
        body.places.settle(claimed.object(), claimed.offset(), seam.line + front.lines());
        ObjectScanner last = proved ? body : front;
        seam.tail.clear();
        seam.tail.write(buffer.array(), last.end, (proved ? chunkEnd : buffer.size()) - last.end);
        seam.scannedBytes = seam.tail.size();
        seam.line += front.lines() + body.lines();
        return last.flaw() == null ? unfinished(seam, chunk.isLast(), last.end) : last.flaw();
    }

    private ObjectScanner.Stop extendFront(int from, int to, Seam seam, boolean last) {
        buffer.write(buffer.array(), from, to - from);
        return front.scan(buffer.reserve(1), buffer.size(), seam, last);
    }

    private @Nullable Flaw unfinished(Seam seam, boolean atEnd, int position) {
        int end = position + seam.tail.size();
        if (atEnd && end > position) {
            return Flaw.unclosed(buffer.array(), position, end);
        }
        if (seam.tail.size() > Seams.MAX_RECORD_BYTES) {
            String problem = "the record " + Messages.quote(buffer.array(), position, end) + " outgrows the limit of "
                    + (Seams.MAX_RECORD_BYTES >> 20) + " MiB";
            return new Flaw(position, null, problem, null).fatal();
        }
        return atEnd && seam.inArray
                ? new Flaw(position, null, "the array of objects is never closed", "the input may be cut short").fatal()
                : null;
    }
}
