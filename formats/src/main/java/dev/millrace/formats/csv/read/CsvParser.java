package dev.millrace.formats.csv.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.reject.BadRows;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Kernel;
import dev.millrace.formats.scan.Seams;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One worker's reader of delimited text. No thread sees all the bytes:
///
/// ```
///    chunk before    |              this chunk
///  ... records  tail | head   records from a guess on   tail |
///               \_ seam _/    \________ body _______/
/// ```
///
/// 1. Guess where a record starts, and index the body from there, while the workers before do the same.
/// 2. Take over the tail of the chunk before, and index it with the head. This starts at a true record start, so if
///    it ends exactly at the guess, the guess is proved. If not, drop the body and index on through the chunk.
/// 3. Hand the new tail and its line to the next chunk. Only this step and the one before are serial.
/// 4. Convert. All that is converted or reported is by now confirmed, and its lines are known.
///
/// The buffer holds the chunk, then a copy of the seam, then the values that needed unescaping.
final class CsvParser implements ChunkParser {

    /// Position 0 stands for a missing field, so the chunk starts later.
    private static final int CHUNK_START = 1;

    /// Lines above the first record that are longer than this are not kept with rejects.
    private static final int MAX_HEADER_BYTES = 4 << 20;

    private final CsvInput input;
    private final Syntax syntax;
    private final Schema schema;
    private final Seams<Seam> seams;
    private final Meter meter;
    private final Preamble preamble;
    private final Indexer indexer;
    private final CellResolver resolver;
    private final Converter converter;
    private final ByteOutput buffer = new ByteOutput();
    private final Records front = new Records();
    private final Records body = new Records();
    private Seams.@Nullable Claim<Seam> claim;
    private int chunkEnd;
    private long firstLine;
    private long frontOffset;
    private boolean atTop;
    private boolean lacksHeader;
    private byte[] header = new byte[0];

    CsvParser(
            CsvInput input,
            Schema schema,
            List<Integer> needed,
            Seams<Seam> seams,
            Supplier<@Nullable Kernel> kernels,
            Meter meter) {
        this.syntax = new Syntax(input.dialect());
        this.input = input;
        this.schema = schema;
        this.seams = seams;
        this.meter = meter;
        this.preamble = new Preamble(input);
        this.indexer = new Indexer(syntax, kernels);
        var unescaper = new Unescaper(syntax, input.nulls().bytes());
        this.resolver = new CellResolver(input, schema, needed, unescaper);
        this.converter = new Converter(
                input, schema, needed, new NullFinder(input.nulls(), syntax, unescaper, Converter.MAX_TILE_ROWS));
    }

    @Override
    public void claim(String object, Chunk chunk) {
        claim = seams.claim(object, chunk);
    }

    @Override
    public Batch parse() {
        Seams.Claim<Seam> claimed = requireNonNull(claim);
        BadRows badRows = BadRows.current();
        indexer.skipMalformed(badRows.skips());
        Shape shape;
        boolean stuck;
        try (var _ = meter.busy(Stage.INDEX)) {
            load(claimed.chunk());
            indexBody(claimed);
            claimed.awaitSeam(meter);
            join(claimed);
            shape = claimed.seam().shape;
            stuck = front.faulty || body.faulty || claimed.seam().tail.size() > Seams.MAX_RECORD_BYTES;
        } catch (RuntimeException | Error e) {
            claimed.given().completeExceptionally(e);
            throw e;
        }
        claimed.handOn(stuck);
        try (var _ = meter.busy(Stage.CONVERT)) {
            return convert(claimed, shape, stuck, badRows);
        }
    }

    private void load(Chunk chunk) {
        buffer.clear();
        chunk.moveTo(buffer.reserve(CHUNK_START + chunk.length()), CHUNK_START);
        chunkEnd = CHUNK_START + chunk.length();
        buffer.setSize(chunkEnd);
        endText();
    }

    /// The byte after a field tells whether it was in quotes, so the last field needs one too.
    private void endText() {
        buffer.write((byte) '\n');
    }

    private void indexBody(Seams.Claim<Seam> claimed) {
        Shape shape = claimed.seam().shape;
        body.reset(shape == null ? chunkEnd : indexer.guessRecordStart(shape, buffer.array(), CHUNK_START, chunkEnd));
        if (shape != null) {
            indexer.extend(
                    body,
                    shape,
                    buffer.array(),
                    chunkEnd,
                    chunkEnd,
                    claimed.chunk().isLast());
        }
    }

    private void join(Seams.Claim<Seam> claimed) {
        Seam seam = claimed.seam();
        boolean last = claimed.chunk().isLast();
        int joinedBytes = seam.tail.size() + claimed.chunk().length();
        int frontStart = buffer.size();
        long tailOffset = claimed.offset() - seam.tail.size();
        front.reset(frontStart);
        if (claimed.mayPutOff(seam.scannedBytes)) {
            seam.tail.write(buffer.array(), CHUNK_START, claimed.chunk().length());
            body.reset(chunkEnd);
            return;
        }
        buffer.reserve(joinedBytes + 1); // At once, since growing by half after a long tail would waste much.
        buffer.write(seam.tail.array(), 0, seam.tail.size());
        int headStart = buffer.size();
        boolean confirmed = body.start < chunkEnd && confirmGuess(requireNonNull(seam.shape), last);
        if (!confirmed) {
            body.reset(chunkEnd);
            copyChunk(CHUNK_START + buffer.size() - headStart, chunkEnd);
            if (seam.shape == null) {
                readPreamble(claimed);
            }
            Shape shape = seam.shape;
            if (shape != null) {
                indexer.extend(front, shape, buffer.array(), buffer.size(), buffer.size(), last);
            }
        }
        firstLine = seam.line;
        frontOffset = tailOffset + front.start - frontStart;
        atTop = seam.atTop;
        lacksHeader = seam.lacksHeader;
        header = seam.header;
        int tailStart = confirmed ? body.end : front.end;
        seam.tail.clear();
        seam.tail.write(buffer.array(), tailStart, (confirmed ? chunkEnd : buffer.size()) - tailStart);
        seam.scannedBytes = seam.tail.size();
        seam.line += front.lines + body.lines;
        seam.atTop &= front.cells.count + body.cells.count == 0;
    }

    private void readPreamble(Seams.Claim<Seam> claimed) {
        Seam seam = claimed.seam();
        int end = preamble.read(seam, schema, text(claimed, front.start, buffer.size(), seam.line));
        int known = seam.header.length;
        if (claimed.offset() - seam.tail.size() + end - front.start <= MAX_HEADER_BYTES) {
            seam.header = Arrays.copyOf(seam.header, known + end - front.start);
            System.arraycopy(buffer.array(), front.start, seam.header, known, end - front.start);
        } else {
            seam.header = new byte[0];
        }
        if (seam.shape != null && seam.header.length > 0) {
            seam.header = Arrays.copyOf(
                    seam.header, seam.header.length - syntax.lineEndBefore(seam.header, seam.header.length));
        }
        seam.lacksHeader = input.layout().header().isCertain()
                && seam.line <= input.layout().skipLines() + 1;
        front.reset(end);
    }

    private boolean confirmGuess(Shape shape, boolean last) {
        int guess = buffer.size() + body.start - CHUNK_START;
        int copied = Math.min(chunkEnd, body.start + syntax.lookahead());
        copyChunk(CHUNK_START, copied);
        indexer.extend(front, shape, buffer.array(), guess, buffer.size(), false);
        if (front.end < guess && !front.faulty) {
            // The end of a malformed record may depend on text after the guess.
            copyChunk(copied, chunkEnd);
            indexer.extend(front, shape, buffer.array(), guess, buffer.size(), last);
        }
        return front.end == guess && !front.faulty;
    }

    private void copyChunk(int from, int to) {
        buffer.write(buffer.array(), from, to - from);
    }

    /// A refused value comes before the malformed record that stopped the indexing, so it is reported first.
    private Batch convert(Seams.Claim<Seam> claimed, @Nullable Shape shape, boolean stuck, BadRows badRows) {
        int rawEnd = buffer.size();
        endText();
        if (shape == null) {
            if (stuck) {
                throw new JobException(claimed.object() + ": line " + firstLine + " is longer than "
                        + (Seams.MAX_RECORD_BYTES >> 20) + " MiB");
            }
            return converter.begin(0, buffer.array(), rawEnd);
        }
        resolver.resolve(front.cells, shape, buffer, rawEnd);
        resolver.resolve(body.cells, shape, buffer, rawEnd);
        byte[] data = buffer.array();

        int frontRows = front.cells.count / shape.width();
        Batch batch = converter.begin(frontRows + body.cells.count / shape.width(), data, rawEnd);

        var frontText =
                new RunText(syntax, shape, front, text(claimed, front.start, rawEnd, firstLine), frontOffset, header);
        var bodyText = new RunText(
                syntax,
                shape,
                body,
                text(claimed, body.start, chunkEnd, firstLine + front.lines),
                claimed.offset() + body.start - CHUNK_START,
                header);
        badRows.findTextBy(row -> row < frontRows
                ? frontText.raw(frontText.record(row))
                : bodyText.raw(bodyText.record(row - frontRows)));
        var faults = new Faults(input, schema, shape, badRows, atTop, lacksHeader);
        faults.convert(converter, data, front, frontText, 0);
        faults.convert(converter, data, body, bodyText, frontRows);
        if (stuck && !badRows.areTooMany()) {
            throw faults.ofRest(
                    body.start < chunkEnd ? bodyText : frontText, front.faulty || body.faulty, batch.rows());
        }
        badRows.removeFrom(batch);
        return batch;
    }

    private Diagnosis.Text text(Seams.Claim<Seam> claimed, int start, int limit, long line) {
        return new Diagnosis.Text(
                claimed.object(),
                buffer.array(),
                start,
                limit,
                line,
                claimed.chunk().isLast());
    }
}
