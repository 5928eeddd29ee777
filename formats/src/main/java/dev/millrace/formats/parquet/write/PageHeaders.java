package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.ByteOutput;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;

/// Spells page headers in Thrift's compact protocol. The library's classes would do, but there are so many headers that
/// the JIT would spend a good part of a short job on compiling them.
final class PageHeaders {
    // A field starts with how far its number is from that of the field before, and its type, in four bits each.
    private static final byte NEXT_INT = 0x15;
    private static final byte DATA_PAGE_STRUCT = 0x1C;
    private static final byte DICTIONARY_PAGE_STRUCT = 0x3C;
    private static final byte END_OF_STRUCT = 0;

    private PageHeaders() {}

    /// @param count the rows of a data page, or the entries of a dictionary
    static void write(
            PageType type, Encoding encoding, int count, int plainBytes, int storedBytes, int crc, ByteOutput out) {
        writeInt(type.getValue(), out);
        writeInt(plainBytes, out);
        writeInt(storedBytes, out);
        writeInt(crc, out);
        out.write(type == PageType.DATA_PAGE ? DATA_PAGE_STRUCT : DICTIONARY_PAGE_STRUCT);
        writeInt(count, out);
        writeInt(encoding.getValue(), out);
        if (type == PageType.DATA_PAGE) {
            writeInt(Encoding.RLE.getValue(), out); // Definition levels.
            writeInt(Encoding.RLE.getValue(), out); // Repetition levels.
        }
        out.write(END_OF_STRUCT);
        out.write(END_OF_STRUCT);
    }

    private static void writeInt(int value, ByteOutput out) {
        out.write(NEXT_INT);
        RunLengths.writeVarint((value << 1) ^ (value >> (Integer.SIZE - 1)), out);
    }
}
