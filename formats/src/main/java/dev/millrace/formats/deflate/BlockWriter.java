package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.ByteOutput;

/// Writes blocks that are not final.
final class BlockWriter {
    /// Short runs get the loops compiled early. It is even, as tokens are written in pairs.
    private static final int RUN_TOKENS = 2048;

    private static final int MAX_SPELLING_BITS = 7;

    private final CodeBook book = new CodeBook();
    private final CodeBook spelling = new CodeBook();
    private final int[] wordLengths = new int[Tokens.SYMBOLS];

    static void writeStored(byte[] data, int start, int length, BitOutput out) {
        startBlock(BlockHeader.STORED, out);
        ByteOutput bytes = out.aligned();
        out.write(length, Short.SIZE);
        out.write(length ^ BlockHeader.STORED_LENGTH_MASK, Short.SIZE);
        bytes.write(data, start, length);
    }

    /// Ends a run at a whole byte, with an empty stored block.
    static void endRun(BitOutput out) {
        writeStored(new byte[0], 0, 0, out);
    }

    /// Chooses the codes for these tokens, and returns roughly how many bytes [#writeCoded] would write.
    int chooseCodes(int[] tokens, int count) {
        book.clearCounts();
        for (int start = 0; start < count; start += RUN_TOKENS) {
            countRun(tokens, start, Math.min(count, start + RUN_TOKENS));
        }
        int bits = book.chooseCode(0, Tokens.FIRST_DISTANCE, HuffmanCode.MAX_BITS)
                + book.chooseCode(Tokens.FIRST_DISTANCE, Tokens.SYMBOLS, HuffmanCode.MAX_BITS);
        spelling.clearCounts();
        for (int symbol = 0; symbol < Tokens.SYMBOLS; symbol++) {
            wordLengths[symbol] = book.wordLength(symbol);
            spelling.count(wordLengths[symbol]);
        }
        return (bits + spelling.chooseCode(0, BlockHeader.SPELLING_ORDER.size(), MAX_SPELLING_BITS)) / Byte.SIZE;
    }

    /// RFC 1951, section 3.2.7. Every word length is spelled singly, since runs would save only a few bytes a block.
    void writeCoded(int[] tokens, int count, BitOutput out) {
        startBlock(BlockHeader.DYNAMIC, out);
        out.write(Alphabet.LITERAL_AND_LENGTH_SYMBOLS - 257, 5);
        out.write(Alphabet.DISTANCE_SYMBOLS - 1, 5);
        out.write(BlockHeader.SPELLING_ORDER.size() - 4, 4);
        for (int symbol : BlockHeader.SPELLING_ORDER) {
            out.write(spelling.wordLength(symbol), 3);
        }
        out.writeTokens(wordLengths, 0, wordLengths.length, spelling);
        for (int start = 0; start < count; start += RUN_TOKENS) {
            out.writeTokens(tokens, start, Math.min(count, start + RUN_TOKENS), book);
        }
    }

    private void countRun(int[] tokens, int start, int end) {
        for (int i = start; i < end; i++) {
            book.count(tokens[i]);
        }
    }

    private static void startBlock(int type, BitOutput out) {
        out.write(0, 1);
        out.write(type, 2);
    }
}
