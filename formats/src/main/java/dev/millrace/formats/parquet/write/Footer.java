package dev.millrace.formats.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.store.ObjectReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/// The end of a file, which lists its columns and row groups.
final class Footer {
    private static final int VERSION = 1;

    /// `PAR1`, which starts and ends a file.
    private static final int MAGIC = 0x31524150;

    /// The footer's length and the magic number.
    private static final int TAIL_BYTES = 2 * Integer.BYTES;

    /// More than the entry of a row group or column chunk takes, apart from a name and bounds.
    private static final int ENTRY_BYTES = 128;

    /// Stands in a list for row groups that have been spelled already.
    private static final class SpelledGroup extends RowGroup {
        private final byte[] bytes;

        SpelledGroup(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public void write(TProtocol protocol) throws TException {
            protocol.getTransport().write(bytes);
        }
    }

    /// The row groups of a file that is `position` bytes long so far, each as Thrift spells it.
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Mark(long position, long rows, int groups, byte[] entries) {}

    private final List<Leaf> leaves;
    private final FooterSpace.Entries entries;
    private int groups;
    private long rows;
    private long groupBytes;

    Footer(List<Leaf> leaves, FooterSpace space) {
        this.entries = space.newEntries();
        this.leaves = leaves;
    }

    /// Returns how many bytes it wrote.
    static int writeMagic(ByteSink out) {
        byte[] magic = new byte[Integer.BYTES];
        Words.putInt(magic, 0, MAGIC);
        out.write(magic, 0, magic.length);
        return magic.length;
    }

    void add(RowGroup group) {
        add(1, spell(group));
        rows += group.num_rows;
    }

    private void add(int count, byte[] spelled) {
        entries.add(spelled);
        groups += count;
        groupBytes += spelled.length;
    }

    Mark mark(long position) {
        return new Mark(position, rows, groups, entries.toByteArray());
    }

    void restore(Mark mark) {
        add(mark.groups, mark.entries);
        rows = mark.rows;
    }

    /// The most that the footer takes so far.
    long maxBytes() {
        return spell(metadata(Long.MAX_VALUE, List.of())).length + Integer.BYTES + groupBytes + TAIL_BYTES;
    }

    /// The most that another row group adds to it.
    long maxGroupBytes() {
        long bytes = ENTRY_BYTES;
        for (Leaf leaf : leaves) {
            int boundBytes = leaf.layout().width() == 0
                    ? Bounds.MAX_BYTES
                    : leaf.layout().width();
            bytes += ENTRY_BYTES + leaf.field().name().getBytes(UTF_8).length + 2L * boundBytes;
        }
        return bytes;
    }

    void write(ByteSink out) {
        List<RowGroup> list = new ArrayList<>(Collections.nCopies(groups, new SpelledGroup(new byte[0])));
        if (groups > 0) {
            list.set(0, new SpelledGroup(entries.toByteArray()));
        }
        entries.release();
        byte[] metadata = spell(metadata(rows, list));
        byte[] tail = new byte[TAIL_BYTES];
        Words.putInt(tail, 0, metadata.length);
        Words.putInt(tail, Integer.BYTES, MAGIC);
        out.write(metadata, 0, metadata.length);
        out.write(tail, 0, tail.length);
    }

    private FileMetaData metadata(long rowCount, List<RowGroup> rowGroups) {
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(leaves.size()));
        leaves.forEach(leaf -> schema.add(leaf.element()));
        return new FileMetaData(VERSION, schema, rowCount, rowGroups)
                .setCreated_by("millrace")
                .setColumn_orders(Collections.nCopies(leaves.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    }

    /// Whether the footer of an existing file starts with the same schema, byte for byte.
    boolean agreesWith(ObjectReader file, long size) throws IOException {
        byte[] own = spell(metadata(0, List.of()));
        int schemaBytes = Arrays.mismatch(own, spell(metadata(1, List.of()))); // The row count comes next.
        if (size < TAIL_BYTES) {
            return false;
        }
        byte[] tail = read(file, size - TAIL_BYTES, TAIL_BYTES);
        int length = Words.getInt(tail, 0);
        if (Words.getInt(tail, Integer.BYTES) != MAGIC || length < schemaBytes || length > size - TAIL_BYTES) {
            return false;
        }
        return Arrays.equals(read(file, size - TAIL_BYTES - length, schemaBytes), Arrays.copyOf(own, schemaBytes));
    }

    private static byte[] spell(TBase<?, ?> structure) {
        var out = new ByteArrayOutputStream();
        try {
            structure.write(new TCompactProtocol(new TIOStreamTransport(out)));
        } catch (TException e) {
            throw new IllegalStateException("a required field is not set", e);
        }
        return out.toByteArray();
    }

    private static byte[] read(ObjectReader file, long offset, int length) throws IOException {
        try (InputStream range = file.range(offset, length)) {
            return range.readNBytes(length);
        }
    }
}
