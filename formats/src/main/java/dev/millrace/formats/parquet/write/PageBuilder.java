package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.runtime.ArrayPool;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.formats.block.BlockCodec;
import dev.millrace.formats.block.BlockCompressor;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/// Builds one page after another: [#load] takes the rows, and then one of the other methods makes the page of them. One
/// thread at a time uses it.
final class PageBuilder implements AutoCloseable {
    private final BlockCodec codec;
    private final ArrayPool pool;
    private final Meter meter;
    private final ByteOutput body = new ByteOutput();
    private final ByteOutput values = new ByteOutput();
    private final ByteOutput compressed = new ByteOutput();
    private final ByteOutput header = new ByteOutput();
    private final CRC32 checksum = new CRC32();
    private @Nullable BlockCompressor compressor;

    /// First the definition levels, and then the dictionary's codes.
    private int[] numbers = new int[0];

    private int rows;
    private int count;

    PageBuilder(BlockCodec codec, ArrayPool pool, Meter meter) {
        this.codec = codec;
        this.pool = pool;
        this.meter = meter;
    }

    /// Collects the values, encodes the levels, and releases the stripe.
    void load(Stripe.Part part, boolean nullable) {
        byte[] data = part.stripe().data();
        rows = 0;
        for (int frame = part.from(); frame < part.to(); frame = Frames.next(data, frame)) {
            rows += Frames.rows(data, frame);
        }
        if (numbers.length < rows + RunLengths.GROUP) {
            numbers = new int[rows + rows / 8 + RunLengths.GROUP];
        }
        body.clear();
        values.clear();
        count = nullable ? 0 : rows;
        int row = 0;
        for (int frame = part.from(); frame < part.to(); frame = Frames.next(data, frame)) {
            int start = Frames.piece(data, frame, part.column());
            if (nullable) {
                start = loadLevels(data, start, row, Frames.rows(data, frame));
                row += Frames.rows(data, frame);
            }
            values.write(data, start, Frames.piece(data, frame, part.column() + 1) - start);
        }
        part.stripe().release();
        if (nullable) {
            body.writeInt(0);
            RunLengths.encode(numbers, rows, 1, body);
            Words.putInt(body.array(), 0, body.size() - Integer.BYTES);
        }
    }

    /// Returns where the piece's values start.
    private int loadLevels(byte[] data, int piece, int firstRow, int pieceRows) {
        if (data[piece] == Frames.NO_NULLS) {
            Arrays.fill(numbers, firstRow, firstRow + pieceRows, 1);
            count += pieceRows;
            return piece + 1;
        }
        int present = 0;
        for (int i = 0; i < pieceRows; i++) {
            numbers[firstRow + i] = data[piece + 1 + i];
            present += data[piece + 1 + i];
        }
        count += present;
        return piece + 1 + pieceRows;
    }

    /// Finds the values' codes for [#coded]. Returns false if the dictionary does not take them.
    boolean lookUp(Dictionary dictionary) {
        return dictionary.encode(values, count, numbers);
    }

    Page coded(int codeBits) {
        body.write((byte) codeBits);
        RunLengths.encode(numbers, count, codeBits, body);
        return dataPage(body, Encoding.RLE_DICTIONARY, null);
    }

    Page plain(Layout layout) {
        Bounds bounds = Bounds.of(layout, values.array(), count);
        if (layout == Layout.BOOLEAN) {
            packBooleans();
        } else if (body.size() == 0) {
            return dataPage(values, Encoding.PLAIN, bounds);
        } else {
            body.write(values.array(), 0, values.size());
        }
        return dataPage(body, Encoding.PLAIN, bounds);
    }

    private void packBooleans() {
        long gatherLowBits = 0x0102040810204080L;
        Words.putLong(values.array(), count, 0);
        for (int i = 0; i < count; i += Byte.SIZE) {
            body.write((byte) ((Words.getLong(values.array(), i) * gatherLowBits) >>> (Long.SIZE - Byte.SIZE)));
        }
    }

    private Page dataPage(ByteOutput content, Encoding encoding, @Nullable Bounds bounds) {
        return page(PageType.DATA_PAGE, content, encoding, bounds);
    }

    /// Needs no [#load].
    Page dictionaryPage(Layout layout, ByteOutput entries, int entryCount) {
        rows = entryCount;
        count = entryCount;
        return page(PageType.DICTIONARY_PAGE, entries, Encoding.PLAIN, Bounds.of(layout, entries.array(), count));
    }

    private Page page(PageType type, ByteOutput content, Encoding encoding, @Nullable Bounds bounds) {
        compress(content);
        checksum.reset();
        checksum.update(compressed.array(), 0, compressed.size());
        header.clear();
        PageHeaders.write(type, encoding, rows, content.size(), compressed.size(), (int) checksum.getValue(), header);
        int start = header.size();
        byte[] data = pool.take(start + compressed.size());
        System.arraycopy(header.array(), 0, data, 0, start);
        System.arraycopy(compressed.array(), 0, data, start, compressed.size());
        return new Page(data, start + compressed.size(), start + content.size(), encoding, rows - count, bounds);
    }

    private void compress(ByteOutput content) {
        try (var _ = meter.busy(Stage.COMPRESS)) {
            if (compressor == null) {
                compressor = codec.newCompressor();
            }
            compressed.clear();
            compressor.compress(content.array(), 0, content.size(), compressed);
        }
    }

    @Override
    public void close() {
        if (compressor != null) {
            compressor.close();
        }
    }
}
