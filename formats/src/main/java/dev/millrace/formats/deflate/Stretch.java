package dev.millrace.formats.deflate;

import dev.millrace.core.format.DecodeThreads;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/// Whole blocks in a row, inflated without the bytes before them. They are true content only if a block of the stream
/// turns out to start at [#startPosition].
final class Stretch {
    /// Where the blocks lie in the source, in bits, and whether the last of them is final.
    record Place(long start, long end, boolean endsStream) {}

    private final Place place;
    private final Markers markers;
    private final boolean marked;
    private final byte[] cells;
    private final int start;
    private final int size;
    private int taken;
    private byte @Nullable [] lastWindow;

    /// Set if another thread turns the cells into plain bytes, in place.
    private @Nullable Future<?> replacing;

    /// @param marked whether the cells from `start` to `end` may hold markers
    Stretch(Place place, Markers markers, boolean marked, byte[] cells, int start, int end) {
        this.place = place;
        this.markers = markers;
        this.marked = marked;
        this.cells = cells;
        this.start = start;
        this.size = (end - start) / Markers.CELL_BYTES;
    }

    long startPosition() {
        return place.start();
    }

    long endPosition() {
        return place.end();
    }

    boolean endsStream() {
        return place.endsStream();
    }

    /// Takes the stream's latest bytes, which are those before `windowEnd`. Returns false if they are too few to give
    /// each marker a meaning: a match could then reach before the stream's start unnoticed.
    boolean follow(byte[] window, int windowEnd) {
        if (!marked || replacing != null) {
            return true;
        }
        if (windowEnd < Alphabet.MAX_DISTANCE) {
            return false;
        }
        markers.define(window, windowEnd);
        return true;
    }

    /// Whether `next` goes on from here, and this stretch holds all that it can refer to.
    boolean leadsTo(Stretch next) {
        return !endsStream() && endPosition() == next.startPosition() && size >= Alphabet.MAX_DISTANCE;
    }

    /// Has another thread replace the markers, unless one has been asked to.
    ///
    /// @param before is proved, and leads to this stretch
    void replaceMarkers(Stretch before, DecodeThreads threads) {
        if (replacing == null) {
            markers.define(before.lastWindow(), Alphabet.MAX_DISTANCE);
            if (size >= Alphabet.MAX_DISTANCE) {
                lastWindow = lastWindow();
            }
            replacing = threads.submit(() -> {
                markers.replace(cells, start, cells, start, size);
                return size;
            });
        }
    }

    private byte[] lastWindow() {
        if (lastWindow != null) {
            return lastWindow;
        }
        byte[] window = new byte[Alphabet.MAX_DISTANCE];
        markers.replace(cells, start + (size - window.length) * Markers.CELL_BYTES, window, 0, window.length);
        return window;
    }

    /// Must come before the first [#read].
    void awaitContent(DecodeThreads threads) {
        if (replacing != null) {
            threads.await(replacing);
        }
    }

    boolean hasMore() {
        return taken < size;
    }

    /// Takes up to `limit` bytes of content, and returns how many.
    int read(byte[] target, int offset, int limit) {
        int count = Math.min(limit, size - taken);
        if (replacing == null) {
            markers.replace(cells, start + taken * Markers.CELL_BYTES, target, offset, count);
        } else {
            System.arraycopy(cells, start + taken, target, offset, count);
        }
        taken += count;
        return count;
    }
}
