package dev.millrace.formats.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.fetch.RangeReads;
import dev.millrace.core.runtime.Meter;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/// Some entries of one leaf, in either version of the page format. They are called rows here, which they are unless
/// the leaf is repeated.
final class DataPage extends Page {
    /// Booleans are read as indexes into this.
    private static final LongColumn BOOLEANS = new LongColumn();

    static {
        BOOLEANS.reset(2);
        BOOLEANS.values()[1] = 1;
    }

    private final int rows;
    private final Encoding encoding;
    private final @Nullable DictionaryPage dictionary;

    private @Nullable Presence presence;
    private @Nullable Runs repetitions;
    private @Nullable Runs definitions;

    // One of these is set by `index`.
    private @Nullable Values values;
    private @Nullable Runs indexes;

    /// @param dictionary that of the chunk, if it has one
    DataPage(
            StoredChunk chunk,
            PageFacts facts,
            RangeReads.Bytes bytes,
            Buffers buffers,
            @Nullable DictionaryPage dictionary) {
        super(chunk, facts, bytes, buffers);
        this.rows = facts.count();
        this.encoding = facts.encoding();
        chunk.column().physical().requireAllows(encoding);
        boolean refers = encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
        Flaw.require(!refers || dictionary != null, "a page refers to a dictionary that is missing");
        this.dictionary = refers ? dictionary : null;
        if (this.dictionary != null) {
            this.dictionary.hold();
        }
    }

    int rows() {
        return rows;
    }

    /// Roughly what each row's value takes, as far as the headers tell.
    int bytesPerRow() {
        return (dictionary == null ? facts : dictionary.facts).bytesPerValue();
    }

    @Override
    void index(PageInput content, Decompressors codecs, Meter meter) {
        DataPageHeaderV2 second = facts.second();
        Leaf leaf = chunk.column().leaf();
        if (second == null) {
            DataPageHeader first = requireNonNull(facts.first());
            repetitions = firstLevels(content, leaf.repetition(), first.getRepetition_level_encoding());
            definitions = firstLevels(content, leaf.definition(), first.getDefinition_level_encoding());
        } else {
            repetitions = levels(content.split(second.getRepetition_levels_byte_length()), leaf.repetition());
            definitions = levels(content.split(second.getDefinition_levels_byte_length()), leaf.definition());
        }
        presence = definitions == null ? null : Presence.of(definitions, rows, leaf.definition());
        int count = valuesBefore(rows);
        // Writers differ on what counts as a null within a nested column.
        Flaw.require(
                second == null
                        || leaf.path().size() > 1
                        || leaf.repetition() > 0
                        || second.getNum_nulls() == rows - count,
                "a page has another number of nulls than its header says");
        if (dictionary != null) {
            indexes = Runs.hybrid(content, count == 0 ? 0 : content.unsignedByte(), count);
            dictionary.prepare(codecs, meter);
        } else if (chunk.column().physical().isBoolean()) {
            indexes = booleans(content, count);
        } else {
            values = Encodings.decode(encoding, chunk.column().physical().width(), content, count, memory);
        }
    }

    private @Nullable Runs firstLevels(PageInput content, int highest, @Nullable Encoding packing) {
        if (highest == 0) {
            return null;
        }
        if (packing == Encoding.RLE) {
            return levels(content.split(content.int32()), highest);
        }
        if (packing == Encoding.BIT_PACKED && highest == 1) {
            return Runs.bits(reverseBits(content.split(Math.ceilDiv(rows, Byte.SIZE))), rows);
        }
        throw Flaw.unsupported("the encoding " + packing + " for levels");
    }

    /// The old packing fills each byte from its highest bit.
    private static PageInput reverseBits(PageInput in) {
        byte[] data = in.data();
        for (int i = in.position(); i < in.position() + in.remaining(); i++) {
            data[i] = (byte) (Integer.reverse(data[i]) >>> (Integer.SIZE - Byte.SIZE));
        }
        return in;
    }

    private @Nullable Runs levels(PageInput runs, int highest) {
        return highest == 0 ? null : Runs.hybrid(runs, Integer.SIZE - Integer.numberOfLeadingZeros(highest), rows);
    }

    private Runs booleans(PageInput content, int count) {
        if (encoding == Encoding.PLAIN || count == 0) {
            return Runs.bits(content, count);
        }
        return Runs.hybrid(content.split(content.int32()), 1, count);
    }

    /// Null if all are zero.
    @Nullable
    Runs repetitions() {
        return repetitions;
    }

    /// Null if all are zero.
    @Nullable
    Runs definitions() {
        return definitions;
    }

    /// Null if every row has a value.
    @Nullable
    Presence presence() {
        return presence;
    }

    int valuesBefore(int row) {
        return presence == null ? row : presence.valuesBefore(row);
    }

    /// The array that the spans of its strings point into.
    byte[] stringData() {
        return dictionary == null ? requireNonNull(values).data() : ((BytesColumn) dictionary.entries()).data();
    }

    /// Stores `count` values, starting with value `from` and with no gaps for nulls, in the rows from `at` on.
    ///
    /// @param scratch has room for `count` numbers
    void read(int from, int count, Column column, int at, int[] scratch) {
        if (indexes == null) {
            chunk.column().reader().read(requireNonNull(values), from, count, column, at);
            return;
        }
        indexes.read(from, count, scratch);
        if (dictionary != null) {
            Lookups.requireBelow(scratch, count, dictionary.size());
        }
        Lookups.copy(dictionary == null ? BOOLEANS : dictionary.entries(), scratch, count, column, at);
    }

    @Override
    void recycle() {
        if (dictionary != null) {
            dictionary.release();
        }
    }
}
