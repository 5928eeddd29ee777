package dev.millrace.core.format;

import dev.millrace.core.batch.Batch;

/// One worker's parser. Each [#claim] is followed by one [#parse].
public interface ChunkParser {
    /// Takes the next chunk. The parsers of a pass are called one at a time and in input order, so this must be quick.
    void claim(String object, Chunk chunk);

    /// Returns records that end in the claimed chunk; each record of the input is returned once, and in order. Runs
    /// beside the other parsers, and may wait for those that claimed earlier.
    Batch parse();
}
