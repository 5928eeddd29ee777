package dev.millrace.embulk.format;

import dev.millrace.core.format.Codec;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;

/// Applies the json parser's `root` and `element_at`, by turning a file into the plain objects that they describe.
///
/// @param root where the record, or the array of records, is in each top-level value
/// @param elements the columns, if any of them is not simply a key of the record
record JsonPointers(String root, List<Element> elements) implements Codec {
    /// A column, and where it is in a record.
    record Element(String name, String pointer) implements Serializable {}

    @Override
    public InputStream decode(InputStream encoded) {
        return new PointedRecords(encoded, this);
    }

    @Override
    public Encoder newEncoder() {
        throw new IllegalStateException("only a parser has JSON pointers");
    }
}
