package dev.millrace.formats.parquet.read;

import java.util.List;

/// A field of the schema that has values, and so a chunk in each row group. Each entry of the chunk has two levels.
///
/// @param path the names from the top of the schema down to it
/// @param definition the level of an entry that has a value: how many of those fields may be absent
/// @param repetition how many of those fields are repeated. An entry's level says which of them it starts anew, and
///     is zero for the first of a row.
record Leaf(List<String> path, int definition, int repetition, Meaning.Typed values) {}
