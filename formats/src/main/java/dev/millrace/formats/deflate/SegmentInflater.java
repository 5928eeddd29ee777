package dev.millrace.formats.deflate;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/// Inflates the blocks that seem to start in one segment of a source, knowing nothing of what comes before.
///
/// It reports no fault, as it cannot tell damage from a wrong guess. At a fault, at the end of its input or when its
/// cells are full, it keeps the blocks that are whole and leaves the rest to the [StreamInflater].
final class SegmentInflater {
    /// Bounds the work on bits that pass for a header and are none.
    private static final int MOST_FALSE_STARTS = 4;

    private final BitInput in = new BitInput();
    private final BlockHeader header = new BlockHeader();
    private final WideDecoder decoder = new WideDecoder(in, header);
    private final Markers markers = new Markers();
    private final Deque<Stretch> stretches = new ArrayDeque<>();
    private final long origin;
    private final int segmentBits;
    private final byte[] cells;
    private final int cellLimit;
    private int end = Markers.WINDOW_BYTES;

    /// @param input the segment and some of what follows, `size` bytes in all
    /// @param offset where in the source that starts
    /// @param cells as long as [#cellBytes] says
    SegmentInflater(byte[] input, int size, long offset, int segmentBytes, byte[] cells) {
        in.readInPlace(input, 0, size);
        this.origin = offset * Byte.SIZE;
        this.segmentBits = segmentBytes * Byte.SIZE;
        this.cells = cells;
        this.cellLimit = cells.length - BlockDecoder.OVERRUN_CELLS * Markers.CELL_BYTES;
    }

    /// The size of an array of cells for so much content.
    static int cellBytes(int contentBytes) {
        return Markers.WINDOW_BYTES + (contentBytes + BlockDecoder.OVERRUN_CELLS) * Markers.CELL_BYTES;
    }

    /// Returns the stretches in order. Each after the first follows a final block, so it must do without markers.
    Deque<Stretch> inflate() {
        Markers.writeWindow(cells);
        int falseStarts = 0;
        int start = findHeader(0);
        while (start < segmentBits && falseStarts < MOST_FALSE_STARTS) {
            Stretch stretch = inflateStretch(start);
            if (stretch == null) {
                falseStarts++;
                start = findHeader(start + 1);
                continue;
            }
            stretches.add(stretch);
            if (!stretch.endsStream()) {
                break;
            }
            start = findHeader((int) (stretch.endPosition() - origin));
        }
        return stretches;
    }

    /// Reads the first header from the bit `from` on, and returns its position, or else the segment's end.
    private int findHeader(int from) {
        int position = from - 1;
        do {
            position = BlockFinder.find(in.data(), in.limit(), position + 1, segmentBits);
            in.seek(position);
        } while (position < segmentBits && !readHeader());
        return position;
    }

    private boolean readHeader() {
        try {
            header.read(in);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /// Goes on from the header just read at `start`. Returns null if not even that block is whole.
    private @Nullable Stretch inflateStretch(int start) {
        boolean marked = stretches.isEmpty();
        int firstCell = end;
        decoder.floor = marked ? 0 : firstCell;
        Stretch.Place place = null;
        while (inflateBlock()) {
            place = new Stretch.Place(origin + start, origin + in.position(), header.isFinal());
            if (header.isFinal() || in.position() >= segmentBits || !readHeader()) {
                break;
            }
        }
        return place == null ? null : new Stretch(place, markers, marked, cells, firstCell, end);
    }

    /// Keeps the block's cells only if it is whole.
    private boolean inflateBlock() {
        try {
            return header.isStored() ? copyStored() : decodeCoded();
        } catch (IOException e) {
            return false;
        }
    }

    private boolean decodeCoded() throws IOException {
        decoder.open();
        int blockEnd = decoder.decode(cells, end, cellLimit);
        if (decoder.isOpen()) {
            return false;
        }
        end = blockEnd;
        return true;
    }

    private boolean copyStored() throws TruncatedException {
        int count = header.storedBytes();
        if (count * Markers.CELL_BYTES > cellLimit - end) {
            return false;
        }
        byte[] data = in.data();
        int from = in.byteIndex();
        in.skip(count * Byte.SIZE);
        for (int i = 0; i < count; i++) {
            Markers.putCell(cells, end + i * Markers.CELL_BYTES, Byte.toUnsignedInt(data[from + i]));
        }
        end += count * Markers.CELL_BYTES;
        return true;
    }
}
