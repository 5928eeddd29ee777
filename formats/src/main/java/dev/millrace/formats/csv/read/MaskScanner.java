package dev.millrace.formats.csv.read;

import dev.millrace.formats.scan.Kernel;

/// Finds the fields of regular records, 64 bytes at a time and with no branch for each byte. It stops before the
/// first record that is unusual in any way, without asking why: that is the job of [PlainScanner].
final class MaskScanner {
    static final int MAX_WINDOW_BYTES = Kernel.MAX_BLOCKS * Kernel.BLOCK_BYTES;

    private final Syntax syntax;
    private final WindowMasks masks;
    private final long[] valueStarts = WindowMasks.blocks();
    private final long[] valueEnds = WindowMasks.blocks();
    private final long[] recordLasts = WindowMasks.blocks();
    private final long[] escapesInValues = WindowMasks.blocks();

    private final long[] quoteParities = WindowMasks.blocks();
    private final int[] escapePositions = new int[MAX_WINDOW_BYTES + Kernel.BLOCK_BYTES];

    private boolean hasEscapes;
    private boolean metUnusual;
    private boolean endedInQuotes;
    private int lines;

    MaskScanner(Syntax syntax) {
        this.syntax = syntax;
        this.masks = new WindowMasks(syntax);
    }

    /// Whether the last call stopped before an unusual record, rather than at the end of its window.
    boolean metUnusual() {
        return metUnusual;
    }

    /// Whether the last call's window ended within quotes, give or take a block.
    boolean endedInQuotes() {
        return endedInQuotes;
    }

    /// The lines that the last call's records took.
    int lines() {
        return lines;
    }

    /// Appends the records of `width` fields that lie between a record's start and `to`, and returns where they end.
    int scan(Kernel kernel, byte[] data, int from, int to, int width, Cells cells) {
        int end = data[to - 1] == '\r' ? to - 1 : to; // Its LF may lie outside the window.
        int blocks = Math.ceilDiv(end - from, Kernel.BLOCK_BYTES);
        masks.mark(kernel, data, from, blocks);
        prefixXor(masks.quotes, blocks, quoteParities);
        int regularEnd = Math.min(end, from + findFields(blocks));
        metUnusual = regularEnd < end;
        blocks = Math.ceilDiv(regularEnd - from, Kernel.BLOCK_BYTES);

        recordLasts[blocks] = 1; // Ends every search.

        int firstCell = cells.count;
        cells.reserve((blocks + 1) * Kernel.BLOCK_BYTES);
        kernel.positions(valueStarts, blocks, from, cells.starts, firstCell);
        int cellsFound = kernel.positions(valueEnds, blocks, from, cells.ends, firstCell);
        int stop = acceptRecords(data, from, regularEnd, width, cells, cellsFound);
        lines += countBits(masks.lineFeeds, stop - from);
        if (hasEscapes) {
            markEscapedCells(kernel.positions(escapesInValues, blocks, from, escapePositions, 0), firstCell, cells);
        }
        return stop;
    }

    /// Works out the bounds of every value, and returns the offset of the first byte that breaks the rules.
    private int findFields(int blocks) {
        long[] quotes = masks.quotes;
        long doubledIsOdd = syntax.dialect.strayQuotes() ? -1 : 0;
        long bareEscapesCount = syntax.dialect.backslashSequences() ? -1 : 0;
        long insideCarry = 0;
        long fieldStartCarry = 1;
        long openingCarry = 0;
        long closingCarry = 0;
        long anyEscapes = 0;
        int block = 0;
        long faults = 0;
        for (; block < blocks && faults == 0; block++) {
            // A quote that opens is inside and one that closes is not; a doubled quote closes and opens again.
            long inside = quoteParities[block] ^ insideCarry;
            long opening = quotes[block] & inside;
            long closing = quotes[block] & ~inside;
            long separatorFirsts = (masks.delimiters[block] | masks.breakFirsts[block]) & ~inside;
            long separatorLasts = (masks.delimiters[block] | masks.breakLasts[block]) & ~inside;
            long fieldStarts = separatorLasts << 1 | fieldStartCarry;
            long afterClosing = closing << 1 | closingCarry;
            long fieldOpenings = opening & fieldStarts;
            long doubled = opening & afterClosing;

            valueStarts[block] = (fieldStarts ^ fieldOpenings) | fieldOpenings << 1 | openingCarry;
            valueEnds[block] = (separatorFirsts & ~afterClosing) | (closing & ~WindowMasks.beforeEach(quotes, block));
            recordLasts[block] = masks.breakLasts[block] & ~inside;
            escapesInValues[block] = doubled | (masks.escapes[block] & (inside | bareEscapesCount));
            anyEscapes |= escapesInValues[block];
            faults = (opening & ~(fieldStarts | afterClosing))
                    | (afterClosing & ~(separatorFirsts | opening))
                    | (doubled & doubledIsOdd)
                    | (masks.oddities[block] & ~inside);

            insideCarry = inside >> 63;
            fieldStartCarry = separatorLasts >>> 63;
            openingCarry = fieldOpenings >>> 63;
            closingCarry = closing >>> 63;
        }
        hasEscapes = anyEscapes != 0;
        endedInQuotes = insideCarry != 0;
        return (block - 1) * Kernel.BLOCK_BYTES + Long.numberOfTrailingZeros(faults);
    }

    /// Sets each bit to the parity of its block's bits up to and including it. In a loop of its own, this runs on
    /// vectors.
    private static void prefixXor(long[] bits, int blocks, long[] parities) {
        for (int block = 0; block < blocks; block++) {
            long parity = bits[block] ^ bits[block] << 1;
            parity ^= parity << 2;
            parity ^= parity << 4;
            parity ^= parity << 8;
            parity ^= parity << 16;
            parities[block] = parity ^ parity << 32;
        }
    }

    /// Takes records for as long as each has exactly `width` fields and nothing else is special about it.
    private int acceptRecords(byte[] data, int from, int to, int width, Cells cells, int cellsFound) {
        int[] ends = cells.ends;
        ends[cellsFound] = Integer.MAX_VALUE;
        int maxBytes = syntax.dialect.maxQuotedChars();
        int start = from;
        int cell = cells.count;
        int loneReturns = 0;
        for (int last = nextRecordEnd(from, start); last < to; last = nextRecordEnd(from, start)) {
            int next = cell + width;
            if (next > cellsFound
                    || ends[next - 1] > last
                    || ends[next] <= last
                    || last - start > maxBytes
                    || Syntax.matches(syntax.comment, data, start, last)) {
                metUnusual = true;
                break;
            }
            loneReturns += data[last] == '\r' ? 1 : 0;
            start = last + 1;
            cell = next;
        }
        cells.count = cell;
        lines = loneReturns;
        return start;
    }

    /// The position of the first record's last byte from `start` on, where the window begins at `from`.
    private int nextRecordEnd(int from, int start) {
        int block = (start - from) / Kernel.BLOCK_BYTES;
        long bits = recordLasts[block] & (-1L << (start - from));
        while (bits == 0) {
            bits = recordLasts[++block];
        }
        return from + block * Kernel.BLOCK_BYTES + Long.numberOfTrailingZeros(bits);
    }

    private static int countBits(long[] masks, int length) {
        int whole = length / Kernel.BLOCK_BYTES;
        int count = Long.bitCount(masks[whole] & ((1L << length) - 1));
        for (int block = 0; block < whole; block++) {
            count += Long.bitCount(masks[block]);
        }
        return count;
    }

    private void markEscapedCells(int escapeCount, int firstCell, Cells cells) {
        int cell = firstCell;
        for (int i = 0; i < escapeCount; i++) {
            while (cell < cells.count && cells.ends[cell] <= escapePositions[i]) {
                cell++;
            }
            if (cell < cells.count) {
                cells.markEscaped(cell);
            }
        }
    }
}
