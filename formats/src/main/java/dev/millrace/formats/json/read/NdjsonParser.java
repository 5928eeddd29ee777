package dev.millrace.formats.json.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.Messages;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Seams;
import java.util.List;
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
    private long firstLine;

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
        Flaw malformed;
        try (var _ = meter.busy(Stage.INDEX)) {
            buffer.clear();
            chunk.moveTo(buffer.reserve(chunk.length() + 1), 0);
            buffer.setSize(chunk.length() + 1);
            ObjectScanner.Stop guessed = Guess.scan(body, buffer.array(), chunk.length());
            claimed.awaitSeam(meter);
            malformed = join(claimed.seam(), chunk, guessed);
        } catch (RuntimeException | Error e) {
            claimed.given().completeExceptionally(e);
            throw e;
        }
        claimed.handOn(malformed != null);
        try (var _ = meter.busy(Stage.CONVERT)) {
            // A refused value comes before the malformed record that stopped the scan.
            Flaw refused = converter.convert(front, body, buffer);
            Flaw flaw = refused == null ? malformed : refused;
            if (flaw == null) {
                return converter.batch();
            }
            throw flaw.position >= front.start
                    ? flaw.in(claimed.object(), buffer.array(), front.start, firstLine)
                    : flaw.in(claimed.object(), buffer.array(), body.start, firstLine + front.lines());
        }
    }

    /// Settles the two runs and the next seam, and returns what ends the reading, if anything does.
    private @Nullable Flaw join(Seam seam, Chunk chunk, ObjectScanner.Stop guessed) {
        int chunkEnd = chunk.length();
        int joinedBytes = seam.tail.size() + chunkEnd;
        firstLine = seam.line;
        front.reset(buffer.size());
        // A record that spans many chunks is scanned again only when it has doubled, which keeps the cost linear.
        if (!chunk.isLast() && joinedBytes < 2 * seam.scannedBytes && joinedBytes <= Seams.MAX_RECORD_BYTES) {
            seam.tail.write(buffer.array(), 0, chunkEnd);
            body.reset(chunkEnd);
            return null;
        }
        buffer.write(seam.tail.array(), 0, seam.tail.size());
        boolean proved = extendFront(0, body.start, seam) == ObjectScanner.Stop.CLEAN;
        if (!proved) {
            extendFront(body.start, chunkEnd, seam);
            body.reset(chunkEnd);
        } else if (guessed == ObjectScanner.Stop.FLAWED) {
            body.scan(buffer.array(), chunkEnd, seam);
        }
        ObjectScanner last = proved ? body : front;
        seam.tail.clear();
        seam.tail.write(buffer.array(), last.end, (proved ? chunkEnd : buffer.size()) - last.end);
        seam.scannedBytes = seam.tail.size();
        seam.line += front.lines() + body.lines();
        return last.flaw() == null ? unfinished(seam, chunk.isLast(), last.end) : last.flaw();
    }

    private ObjectScanner.Stop extendFront(int from, int to, Seam seam) {
        buffer.write(buffer.array(), from, to - from);
        return front.scan(buffer.reserve(1), buffer.size(), seam);
    }

    private static @Nullable Flaw unfinished(Seam seam, boolean atEnd, int position) {
        int length = seam.tail.size();
        if (length > Seams.MAX_RECORD_BYTES || (atEnd && length > 0)) {
            String object = "the object " + Messages.quote(seam.tail.array(), 0, length);
            return atEnd
                    ? new Flaw(position, null, object + " is never closed", "the input may be cut short")
                    : new Flaw(
                            position,
                            null,
                            object + " outgrows the limit of " + (Seams.MAX_RECORD_BYTES >> 20) + " MiB",
                            null);
        }
        return atEnd && seam.inArray
                ? new Flaw(position, null, "the array of objects is never closed", "the input may be cut short")
                : null;
    }
}
