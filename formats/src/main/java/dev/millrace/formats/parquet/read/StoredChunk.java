package dev.millrace.formats.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.fetch.RangeReads;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.RowGroup;

/// Where the pages of one column of one row group lie.
///
/// @param group the index of the row group in its file
/// @param entries one for each row, unless the leaf is repeated
record StoredChunk(BoundColumn column, int group, long entries, CompressionCodec codec, RangeReads.Extent extent) {
    static StoredChunk of(Footer footer, int group, BoundColumn column) {
        try {
            RowGroup rows = footer.rowGroups().get(group);
            Flaw.require(column.chunk() < rows.getColumnsSize(), "a row group lacks the column");
            ColumnMetaData chunk = metadata(requireNonNull(rows.getColumns()).get(column.chunk()));
            Flaw.require(
                    chunk.getType() == column.physical().type()
                            && column.leaf().path().equals(chunk.getPath_in_schema()),
                    "a row group does not match the schema");
            long entries = chunk.getNum_values();
            Flaw.require(
                    entries == rows.getNum_rows()
                            || (entries > rows.getNum_rows() && column.leaf().repetition() > 0),
                    "the column and its row group differ in their rows");
            CompressionCodec codec = requireNonNull(chunk.getCodec());
            var _ = Decompressors.blockCodec(codec);
            return new StoredChunk(column, group, entries, codec, extent(chunk, footer.dataEnd()));
        } catch (Flaw flaw) {
            throw flaw.at(column.place());
        }
    }

    private static ColumnMetaData metadata(ColumnChunk chunk) {
        if (chunk.isSetCrypto_metadata() || chunk.isSetEncrypted_column_metadata()) {
            throw Flaw.unsupported("Parquet encryption");
        }
        if (!Objects.toString(chunk.getFile_path(), "").isEmpty()) {
            throw Flaw.unsupported("a column that is stored in another file");
        }
        Flaw.require(chunk.isSetMeta_data(), "a row group does not describe the column");
        return requireNonNull(chunk.getMeta_data());
    }

    /// Writers put zero for a dictionary that is not there, or whose place they have given as that of the data.
    private static RangeReads.Extent extent(ColumnMetaData chunk, long dataEnd) {
        long dictionary = chunk.getDictionary_page_offset();
        long data = chunk.getData_page_offset();
        long start = dictionary > 0 ? Math.min(dictionary, data) : data;
        long length = chunk.getTotal_compressed_size();
        Flaw.require(
                start >= Footer.MAGIC_BYTES && length > 0 && length <= dataEnd - start,
                "the pages lie outside the file's data");
        return new RangeReads.Extent(start, length);
    }

    /// How errors name it.
    String place() {
        return column.place() + ", row group " + (group + 1);
    }
}
