package dev.millrace.formats.parquet.read;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.JobException;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.Store;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/// What the end of a file says about the rest.
///
/// @param file its name for users
/// @param columns those at the top of the schema
/// @param dataEnd where the footer starts
record Footer(ObjectInfo object, String file, List<StoredColumn> columns, List<RowGroup> rowGroups, long dataEnd) {
    static final int MAGIC_BYTES = 4;

    private static final int MAGIC = Words.getInt("PAR1".getBytes(US_ASCII), 0);
    private static final int ENCRYPTED_MAGIC = Words.getInt("PARE".getBytes(US_ASCII), 0);

    /// The footer's length, and then the magic number.
    private static final int TRAILER_BYTES = Integer.BYTES + MAGIC_BYTES;

    /// Most footers come with one request of this size.
    private static final int TAIL_BYTES = 64 << 10;

    private static final int MAX_BYTES = 128 << 20;

    static Footer read(Store store, ObjectInfo object) {
        String file = store.describe(object.key());
        try (ObjectReader reader = store.open(object)) {
            byte[] tail = last(reader, object, (int) Math.min(object.size(), TAIL_BYTES));
            int length = footerLength(tail, object.size());
            int withTrailer = length + TRAILER_BYTES;
            byte[] bytes = withTrailer <= tail.length ? tail : last(reader, object, withTrailer);
            var in = new ByteArrayInputStream(bytes, bytes.length - withTrailer, length);
            FileMetaData metadata = Thrift.read(new FileMetaData(), in, length, "the footer");
            List<RowGroup> groups = requireNonNull(metadata.getRow_groups());
            requireRowsAddUp(groups, metadata.getNum_rows());
            boolean byDuckDb = String.valueOf(metadata.getCreated_by()).startsWith("DuckDB");
            return new Footer(
                    object,
                    file,
                    StoredColumn.all(
                            requireNonNull(metadata.getSchema()), leaf -> LogicalTypes.meaning(leaf, byDuckDb)),
                    groups,
                    object.size() - withTrailer);
        } catch (IOException e) {
            throw JobException.cannot("read " + file, e);
        } catch (Flaw flaw) {
            throw flaw.at(file);
        }
    }

    private static byte[] last(ObjectReader reader, ObjectInfo object, int length) throws IOException {
        try (InputStream range = reader.range(object.size() - length, length)) {
            byte[] bytes = new byte[length];
            range.readNBytes(bytes, 0, length);
            return bytes;
        }
    }

    private static int footerLength(byte[] tail, long size) {
        int magic = size < MAGIC_BYTES + TRAILER_BYTES ? 0 : Words.getInt(tail, tail.length - MAGIC_BYTES);
        if (magic == ENCRYPTED_MAGIC) {
            throw Flaw.unsupported("Parquet encryption");
        }
        if (magic != MAGIC) {
            throw new Flaw("it does not end in PAR1, so it is not a Parquet file or is cut short");
        }
        int length = Words.getInt(tail, tail.length - TRAILER_BYTES);
        Flaw.require(length > 0 && length <= size - MAGIC_BYTES - TRAILER_BYTES, "the footer does not fit in the file");
        if (length > MAX_BYTES) {
            throw Flaw.unsupported("a footer of over " + (MAX_BYTES >> 20) + " MiB");
        }
        return length;
    }

    /// Some writers leave the total at zero.
    private static void requireRowsAddUp(List<RowGroup> groups, long total) {
        long rows = 0;
        for (RowGroup group : groups) {
            rows += group.getNum_rows();
            Flaw.require(group.getNum_rows() >= 0 && rows >= 0, "a row group has a negative number of rows");
        }
        Flaw.require(rows == total || total == 0, "the row groups do not add up to the rows of the file");
    }
}
