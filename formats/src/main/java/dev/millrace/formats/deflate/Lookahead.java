package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.Words;
import dev.millrace.core.format.DecodeThreads;
import dev.millrace.core.runtime.BlockPool;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/// Has other threads inflate the segments of a source that lie ahead of a [StreamInflater].
///
/// They must guess where a block starts. A guess is proved when the inflater arrives at that very bit between two
/// blocks, and is dropped otherwise. So the content never depends on a guess, and only the speed does.
///
/// Memory is fixed: segments shrink as the data gets denser, and content that overflows is left to the inflater.
public final class Lookahead {
    /// The inflater's own work on each segment cannot keep up with more.
    private static final int MOST_SEGMENTS = 16;

    /// Long enough for the search for a segment's first block to cost little.
    private static final int MOST_SEGMENT_BYTES = 1 << 20;

    /// How much content there is room for, as a multiple of the longest segment.
    private static final int CONTENT_FACTOR = 2;

    /// A segment needs its cells, its pages, and a copy of those while it is inflated.
    private static final int MEMORY_FACTOR = CONTENT_FACTOR * Markers.CELL_BYTES + 2;

    /// The share of the room for content which a segment is sized to fill.
    private static final double FILL = 0.7;

    /// The shortest segment, and a page, as fractions of the longest. A last block may run one page over the end.
    private static final int SHORTEST_DIVISOR = 64;

    private static final int PAGE_DIVISOR = 4;

    /// In segments.
    private static final int LONGEST_PAUSE = 256;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Segment(long start, int size, byte[] cells, Future<Deque<Stretch>> stretches) {}

    private final DecodeThreads threads;
    private final HeldInput input;
    private final BlockPool inputPool;
    private final BlockPool cellPool;
    private final int longestSegment;
    private final int depth;
    private final Deque<Segment> pending = new ArrayDeque<>();

    private int segmentBytes;
    private long measuredOffset;
    private long measuredContent;

    /// All before this offset is either pending or left to the inflater.
    private long planned;

    /// How much of the oldest pending segment has been proved.
    private long provedBits;

    /// Where guesses fail, as in stored or fixed blocks, ever more segments are passed over.
    private int pause;

    private int pauseLeft;

    public Lookahead(InputStream source, DecodeThreads threads) {
        // Beside those being inflated, one segment is being read and one is ready for the next free thread.
        this.depth = Math.min(threads.count() + 2, MOST_SEGMENTS);
        this.longestSegment =
                Math.clamp(threads.memoryBytes() / depth / MEMORY_FACTOR, SHORTEST_DIVISOR, MOST_SEGMENT_BYTES);
        int pageBytes = longestSegment / PAGE_DIVISOR;
        this.threads = threads;
        this.input = new HeldInput(source, threads.pool(pageBytes));
        this.inputPool = threads.pool(longestSegment + pageBytes + Words.PADDING);
        this.cellPool = threads.pool(SegmentInflater.cellBytes(CONTENT_FACTOR * longestSegment));
        this.segmentBytes = longestSegment;
    }

    /// What the inflater must read in place of the source.
    public InputStream source() {
        return input;
    }

    /// Returns the stretch that starts at the bit `position`, if there is one. It can be read until the next call.
    ///
    /// @param contentBytes how much the source has yielded so far
    /// @param window holds the stream's latest bytes before `windowEnd`
    @Nullable
    Stretch stretchAt(long position, long contentBytes, byte[] window, int windowEnd) throws IOException {
        long offset = position / Byte.SIZE;
        sizeSegments(offset, contentBytes);
        plan(offset);
        while (!pending.isEmpty() && pending.getFirst().start() <= offset) {
            Deque<Stretch> stretches = threads.await(pending.getFirst().stretches());
            while (!stretches.isEmpty() && stretches.getFirst().startPosition() <= position) {
                Stretch stretch = stretches.removeFirst();
                if (stretch.startPosition() == position && stretch.follow(window, windowEnd)) {
                    provedBits += stretch.endPosition() - position;
                    replaceMarkersAfter(stretch);
                    stretch.awaitContent(threads);
                    return stretch;
                }
            }
            if (!stretches.isEmpty()) {
                break;
            }
            retire(pending.removeFirst());
            plan(offset);
        }
        return null;
    }

    /// A proved stretch proves the one that starts where it ends, which needs only its last bytes. So if the next
    /// segments are ready, other threads replace their markers. If not, the inflater has time to do it.
    private void replaceMarkersAfter(Stretch proved) {
        Stretch before = proved;
        Iterator<Segment> later = pending.iterator();
        later.next();
        while (later.hasNext()) {
            Future<Deque<Stretch>> stretches = later.next().stretches();
            Stretch next = stretches.isDone() ? threads.await(stretches).peekFirst() : null;
            if (next == null || !before.leadsTo(next)) {
                return;
            }
            next.replaceMarkers(before, threads);
            before = next;
        }
    }

    private void sizeSegments(long offset, long contentBytes) {
        int room = CONTENT_FACTOR * longestSegment;
        if (contentBytes - measuredContent >= room) {
            double fitting = FILL * room * (offset - measuredOffset) / (contentBytes - measuredContent);
            segmentBytes = Math.clamp((long) fitting, longestSegment / SHORTEST_DIVISOR, longestSegment);
            measuredOffset = offset;
            measuredContent = contentBytes;
        }
    }

    /// Decides on each segment as it comes within reach. The nearest is always the inflater's own.
    private void plan(long offset) throws IOException {
        input.releaseBefore(pending.isEmpty() ? offset : pending.getFirst().start());
        planned = Math.max(planned, Math.max(input.position(), offset + segmentBytes / 2));
        long reach = offset + (long) depth * segmentBytes;
        for (; planned < reach && pending.size() < depth && input.canHold(planned); planned += segmentBytes) {
            if (pauseLeft > 0) {
                pauseLeft--;
            } else if (threads.areNeeded()) {
                submit(planned, segmentBytes);
            }
        }
    }

    private void submit(long start, int size) throws IOException {
        HeldInput.Excerpt excerpt = input.hold(start, start + size + longestSegment / PAGE_DIVISOR);
        byte[] cells = cellPool.take();
        pending.add(new Segment(start, size, cells, threads.submit(() -> inflate(excerpt, start, size, cells))));
    }

    /// Runs on another thread.
    private Deque<Stretch> inflate(HeldInput.Excerpt excerpt, long start, int size, byte[] cells) {
        byte[] bytes = inputPool.take();
        excerpt.copyTo(bytes);
        Deque<Stretch> stretches = new SegmentInflater(bytes, excerpt.size(), start, size, cells).inflate();
        inputPool.give(bytes);
        return stretches;
    }

    private void retire(Segment segment) {
        boolean paidOff = provedBits / Byte.SIZE >= segment.size() / 4;
        pause = paidOff ? 0 : Math.min(2 * pause + 1, LONGEST_PAUSE);
        pauseLeft = pause;
        provedBits = 0;
        cellPool.give(segment.cells());
    }
}
