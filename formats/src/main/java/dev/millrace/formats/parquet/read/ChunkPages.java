package dev.millrace.formats.parquet.read;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.fetch.RangeReads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/// Walks the page headers of one column chunk, and deals its rows to slices. Used within claims only.
sealed class ChunkPages permits RepeatedPages {
    /// Most headers are shorter than this. Those with statistics of long strings take several reads.
    private static final int WINDOW_BYTES = 256;

    private static final int MAX_HEADER_BYTES = 16 << 20;

    /// Rows of a page that a slice holds.
    record Part(DataPage page, int from, int rows) {}

    final StoredChunk chunk;
    private final RangeReads.Bytes bytes;
    private final Buffers buffers;

    /// The pages whose headers have been read, and that have rows left.
    private final Deque<DataPage> pages = new ArrayDeque<>();

    private @Nullable DictionaryPage dictionary;
    private long position;
    private long rowsUnseen;
    private int dealtOfFirst;

    ChunkPages(StoredChunk chunk, RangeReads.Bytes bytes, Buffers buffers) {
        this.chunk = chunk;
        this.bytes = bytes;
        this.buffers = buffers;
        this.position = chunk.extent().offset();
        this.rowsUnseen = chunk.entries();
    }

    /// Roughly what each of the next rows takes in a batch. There must be one.
    long bytesPerRow() {
        if (pages.isEmpty()) {
            addPage();
        }
        return Long.BYTES
                + (chunk.column().physical().isBytes() ? pages.element().bytesPerRow() : 0L);
    }

    /// Returns how many of the `wanted` rows, which there must be, a slice can take: all, unless the pages after the
    /// first come to over `byteLimit`.
    int reach(int wanted, long byteLimit) {
        long rows = -dealtOfFirst;
        long later = -pages.element().facts.size();
        for (DataPage page : pages) {
            rows += page.rows();
            later += page.facts.size();
        }
        while (rows < wanted && later < byteLimit) {
            addPage();
            rows += pages.getLast().rows();
            later += pages.getLast().facts.size();
        }
        return (int) Math.min(rows, wanted);
    }

    /// Adds the parts that make up the next rows, which must be within [#reach]. Each has a hold on its page.
    void deal(int rows, List<Part> parts) {
        for (int left = rows; left > 0; left -= parts.getLast().rows) {
            DataPage page = pages.element();
            page.hold();
            parts.add(new Part(page, dealtOfFirst, Math.min(left, page.rows() - dealtOfFirst)));
            dealtOfFirst += parts.getLast().rows;
            if (dealtOfFirst == page.rows()) {
                pages.remove().release();
                dealtOfFirst = 0;
            }
        }
    }

    /// Goes through the entries that are yet to be dealt, a page at a time, for as long as `visitor` holds.
    final void visit(Predicate<Part> visitor) {
        int from = dealtOfFirst;
        for (DataPage page : pages) {
            if (!visitor.test(new Part(page, from, page.rows() - from))) {
                return;
            }
            from = 0;
        }
        while (rowsUnseen > 0) {
            addPage();
            if (!visitor.test(new Part(pages.getLast(), 0, pages.getLast().rows()))) {
                return;
            }
        }
    }

    /// Lets go of the rest, after all rows have been dealt.
    void finish() {
        if (dictionary != null) {
            dictionary.release();
        }
        bytes.drop(position, chunk.extent().end() - position);
    }

    private void addPage() {
        try {
            int before = pages.size();
            while (pages.size() == before) {
                readHeader();
            }
        } catch (Flaw flaw) {
            throw flaw.at(chunk.place());
        }
    }

    private void readHeader() {
        long end = chunk.extent().end();
        Flaw.require(position < end, "the pages end before the rows do");
        var in = new HeaderInput();
        int limit = (int) Math.min(MAX_HEADER_BYTES, end - position);
        PageHeader header = Thrift.read(new PageHeader(), in, limit, "the page header at byte " + position);
        long content = in.next;
        int length = header.getCompressed_page_size();
        Flaw.require(length >= 0 && length <= end - content, "a page does not fit in its column");
        bytes.drop(position, content - position);
        position = content + length;
        if (header.getType() == PageType.INDEX_PAGE) {
            bytes.drop(content, length);
        } else if (header.getType() == PageType.DICTIONARY_PAGE) {
            Flaw.require(dictionary == null, "the column has two dictionaries");
            dictionary = new DictionaryPage(chunk, PageFacts.of(header, content), bytes, buffers);
        } else {
            add(new DataPage(chunk, PageFacts.of(header, content), bytes, buffers, dictionary));
        }
    }

    private void add(DataPage page) {
        rowsUnseen -= page.rows();
        Flaw.require(rowsUnseen >= 0, "the pages have more rows than their row group");
        if (page.rows() == 0) {
            page.release();
        } else {
            pages.add(page);
        }
    }

    /// A header does not tell its length, so it is read a little at a time.
    private final class HeaderInput extends BlockInputStream {
        private final byte[] window = new byte[WINDOW_BYTES];
        private long next = position;
        private long windowStart = position;
        private long windowEnd = position;

        @Override
        protected int readSome(byte[] target, int start, int limit) {
            if (next == windowEnd) {
                windowStart = next;
                windowEnd = Math.min(next + WINDOW_BYTES, chunk.extent().end());
                if (next == windowEnd) {
                    return -1;
                }
                bytes.read(next, window, 0, (int) (windowEnd - next));
            }
            int length = (int) Math.min(limit, windowEnd - next);
            System.arraycopy(window, (int) (next - windowStart), target, start, length);
            next += length;
            return length;
        }
    }
}
