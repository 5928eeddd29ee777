/// Writes Parquet files straight from batches.
///
/// A batch is too small to make a good page, so rows pass through the workers twice:
///
/// ```
/// worker:   batch -> frame of plain values                      ParquetFormatter
/// ordered:  frames -> stripe of 1 to 8 MiB                      ParquetFile
/// worker:   one column of a stripe -> encoded, compressed page  Backlog, ChunkEncoder
/// ordered:  pages -> row group, footer                          PendingGroup, Footer
/// ```
///
/// So each column chunk has a dictionary of just its own values, and the bytes of a file do not depend on timing.
@NullMarked
package dev.millrace.formats.parquet.write;

import org.jspecify.annotations.NullMarked;
