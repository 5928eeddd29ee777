package dev.millrace.formats.parquet.read;

import java.util.List;

/// How the leaves of a nested column make up one of its values, or a part of one.
///
/// @param present the least definition level at which it is not null
/// @param repetition of a list or a map: the level of each item after the first
/// @param firstLeaf where its leaves start among those of the column
/// @param parts a struct's fields, a list's item, or a map's key and value
/// @param keys in JSON, what stands before each of a struct's fields
record Shape(Kind kind, int present, int repetition, int firstLeaf, int endLeaf, List<Shape> parts, List<byte[]> keys) {
    enum Kind {
        VALUE,
        STRUCT,
        LIST,
        MAP
    }
}
