package dev.millrace.formats.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.Column;
import dev.millrace.core.fetch.RangeReads;
import dev.millrace.core.runtime.Meter;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/// The values that the other pages of a chunk refer to. They are converted and checked once.
final class DictionaryPage extends Page {
    private @Nullable Column entries;

    DictionaryPage(StoredChunk chunk, PageFacts facts, RangeReads.Bytes bytes, Buffers buffers) {
        super(chunk, facts, bytes, buffers);
        if (facts.encoding() != Encoding.PLAIN && facts.encoding() != Encoding.PLAIN_DICTIONARY) {
            throw Flaw.unsupported("a dictionary in the encoding " + facts.encoding());
        }
    }

    int size() {
        return facts.count();
    }

    Column entries() {
        return requireNonNull(entries);
    }

    @Override
    void index(PageInput content, Decompressors codecs, Meter meter) {
        BoundColumn column = chunk.column();
        Values values = Encodings.decode(Encoding.PLAIN, column.physical().width(), content, size(), memory);
        entries = buffers.takeColumn(column.type());
        entries.reset(size());
        column.reader().read(values, 0, size(), entries, 0);
    }

    @Override
    void recycle() {
        if (entries != null) {
            buffers.giveColumn(chunk.column().type(), entries);
        }
    }
}
