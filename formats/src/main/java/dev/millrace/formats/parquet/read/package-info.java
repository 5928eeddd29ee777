/// Reads flat Parquet files straight into batches.
///
/// ```
/// claim, one at a time:  RowGroupQueue -> ChunkPages    footers, page headers, and the rows of the next slice
/// read, on every core:   Page.prepare  -> ColumnReader  each page unpacked once; each slice decoded by its worker
/// ```
@NullMarked
package dev.millrace.formats.parquet.read;

import org.jspecify.annotations.NullMarked;
