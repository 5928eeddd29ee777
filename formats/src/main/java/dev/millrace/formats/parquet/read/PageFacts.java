package dev.millrace.formats.parquet.read;

import static java.util.Objects.requireNonNull;

import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/// What the header of a page says, whatever its kind and version.
///
/// @param position where its content starts, after the header
/// @param size the bytes of its content when unpacked
/// @param count its entries
/// @param first null unless it is a data page of the first version
/// @param second null unless it is a data page of the second version
record PageFacts(
        long position,
        int storedBytes,
        int size,
        @Nullable Integer crc,
        int count,
        Encoding encoding,
        @Nullable DataPageHeader first,
        @Nullable DataPageHeaderV2 second) {
    /// Runs let a few bytes stand for any number of rows, each of which takes a bit or two in memory.
    private static final int MAX_COUNT = 1 << 28;

    static PageFacts of(PageHeader header, long position) {
        DataPageHeader first = header.getData_page_header();
        DataPageHeaderV2 second = header.getData_page_header_v2();
        DictionaryPageHeader dictionary = header.getDictionary_page_header();
        if (header.getType() == PageType.DATA_PAGE && first != null) {
            return of(header, position, first.getNum_values(), first.getEncoding(), first, null);
        }
        if (header.getType() == PageType.DATA_PAGE_V2 && second != null) {
            return of(header, position, second.getNum_values(), second.getEncoding(), null, second);
        }
        if (header.getType() == PageType.DICTIONARY_PAGE && dictionary != null) {
            return of(header, position, dictionary.getNum_values(), dictionary.getEncoding(), null, null);
        }
        throw Flaw.damage("a page's header does not match its kind");
    }

    private static PageFacts of(
            PageHeader header,
            long position,
            int count,
            @Nullable Encoding encoding,
            @Nullable DataPageHeader first,
            @Nullable DataPageHeaderV2 second) {
        int size = header.getUncompressed_page_size();
        Flaw.require(count >= 0 && count <= MAX_COUNT && size >= 0, "a page has an impossible size");
        Integer crc = header.isSetCrc() ? header.getCrc() : null;
        return new PageFacts(
                position, header.getCompressed_page_size(), size, crc, count, requireNonNull(encoding), first, second);
    }

    /// The bytes at the start that are never compressed: the levels of the second version.
    int plainBytes() {
        if (second == null) {
            return 0;
        }
        long bytes = (long) second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
        Flaw.require(bytes >= 0 && bytes <= size, "the levels of a page are longer than the page");
        return (int) bytes;
    }

    boolean isCompressed() {
        return second == null || second.isIs_compressed();
    }

    /// Roughly.
    int bytesPerValue() {
        return size / Math.max(1, count);
    }
}
