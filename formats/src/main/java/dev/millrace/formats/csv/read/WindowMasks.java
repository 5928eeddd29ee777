package dev.millrace.formats.csv.read;

import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.scan.Kernel;

/// The special bytes of a window of text, as one bit for each byte. This step needs no knowledge of what is in quotes.
///
/// Shifting a mask left moves each bit to the byte after; the bit that leaves a block is carried into the next.
final class WindowMasks {

    /// All the arrays have a spare block, so that the last real one can look ahead.
    private static final long[] NONE = blocks();

    final long[] quotes = blocks();
    final long[] delimiters = blocks();
    final long[] lineFeeds = blocks();

    /// The first and the last byte of each line break. They differ only for CRLF.
    long[] breakFirsts = NONE;

    long[] breakLasts = NONE;

    /// Escape characters.
    long[] escapes = NONE;

    /// Bytes that need the plain scanner if they stand outside quotes.
    long[] oddities = NONE;

    private final Syntax syntax;
    private final long[] returns = blocks();
    private final long[] firstsBuffer = blocks();
    private final long[] lastsBuffer = blocks();
    private final long[] escapesBuffer = blocks();
    private final long[] odditiesBuffer = blocks();

    WindowMasks(Syntax syntax) {
        this.syntax = syntax;
    }

    static long[] blocks() {
        return new long[Kernel.MAX_BLOCKS + 1];
    }

    /// Moves each bit of a block to the byte before it.
    static long beforeEach(long[] masks, int block) {
        return masks[block] >>> 1 | masks[block + 1] << 63;
    }

    void mark(Kernel kernel, byte[] data, int from, int blocks) {
        kernel.mark(data, from, blocks, syntax.delimiter[0], delimiters);
        kernel.mark(data, from, blocks, (byte) '\n', lineFeeds);
        if (syntax.quote.length > 0) {
            kernel.mark(data, from, blocks, syntax.quote[0], quotes);
        }
        boolean hasReturns = kernel.mark(data, from, blocks, (byte) '\r', returns);
        boolean hasEscapes =
                syntax.escape.length > 0 && kernel.mark(data, from, blocks, syntax.escape[0], escapesBuffer);
        escapes = hasEscapes ? escapesBuffer : NONE;
        breakFirsts = lineFeeds;
        breakLasts = lineFeeds;
        oddities = NONE;
        if (hasReturns || hasEscapes || !syntax.endsRecords(CsvDialect.LineEnd.LF)) {
            pairLineBreaks(blocks);
        }
        if (hasEscapes && syntax.dialect.backslashSequences()) {
            markEscapedSeparators(blocks);
        } else if (hasEscapes) {
            dropEscapedQuotes(blocks);
        }
    }

    private void pairLineBreaks(int blocks) {
        long oddLf = syntax.endsRecords(CsvDialect.LineEnd.LF) ? 0 : -1;
        long oddCr = syntax.endsRecords(CsvDialect.LineEnd.CR) ? 0 : -1;
        long oddCrLf = syntax.endsRecords(CsvDialect.LineEnd.CRLF) ? 0 : -1;
        long carry = 0;
        for (int block = 0; block < blocks; block++) {
            long cr = returns[block];
            long loneCr = cr & ~beforeEach(lineFeeds, block);
            long loneLf = lineFeeds[block] & ~(cr << 1 | carry);
            carry = cr >>> 63;
            firstsBuffer[block] = cr | loneLf;
            lastsBuffer[block] = loneCr | lineFeeds[block];
            odditiesBuffer[block] = (loneLf & oddLf) | (loneCr & oddCr) | (cr & ~loneCr & oddCrLf);
        }
        breakFirsts = firstsBuffer;
        breakLasts = lastsBuffer;
        oddities = odditiesBuffer;
    }

    /// A separator after a backslash is rare, so whether that backslash is itself escaped is not worked out here.
    private void markEscapedSeparators(int blocks) {
        long carry = 0;
        for (int block = 0; block < blocks; block++) {
            oddities[block] |= (escapes[block] << 1 | carry) & (delimiters[block] | breakFirsts[block]);
            carry = escapes[block] >>> 63;
        }
    }

    /// An escape means nothing in a bare field, but neither does a quote there, so dropping it is right in both places.
    private void dropEscapedQuotes(int blocks) {
        long carry = 0;
        for (int block = 0; block < blocks; block++) {
            long literal = carry;
            long active = escapes[block] & ~literal;
            carry = 0;
            while (active != 0) {
                long escape = Long.lowestOneBit(active);
                literal |= escape << 1;
                carry = escape >>> 63;
                active &= ~(escape | escape << 1);
            }
            quotes[block] &= ~literal;
        }
    }
}
