package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import java.util.Arrays;

/// Turns a piece into [Tokens], a block at a time. It tries one earlier place for each position, and takes any match.
/// Only where that is shorter than a word does it try a second place.
final class MatchFinder {
    /// With the match that may run over its end, a block still fits in a stored one.
    private static final int BLOCK_BYTES = 60_000;

    /// Short runs get the loop compiled early.
    private static final int RUN_BYTES = 2000;

    private static final int HASH_BITS = 15;
    private static final int WORD_HASH_BITS = 12;

    /// In tables, shorter matches save little, and hide longer ones.
    private static final int MIN_MATCH = 5;

    private static final int IGNORED_BITS = Long.SIZE - MIN_MATCH * Byte.SIZE;

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /// Shifted so that only a word's first [#MIN_MATCH] bytes reach the product.
    private static final long HASH_FACTOR = GOLDEN_RATIO << IGNORED_BITS;

    /// The low bits of the latest position with each hash. A stale one still names a place within reach, and the bytes
    /// there are compared in any case.
    private final char[] latest = new char[1 << HASH_BITS];

    /// The same for the whole words at which matches were found. Keys such as `"col1":` and `"col2":` start alike, so
    /// the latest place with the same first bytes is often a worse match than the one in the row before.
    private final char[] latestWords = new char[1 << WORD_HASH_BITS];

    private int[] tokens = new int[0];
    private int count;

    /// The latest block's tokens, its end included. Their number is even.
    int[] tokens() {
        return tokens;
    }

    int count() {
        return count;
    }

    /// Finds the tokens of the block at `start`, which is zero or where the one before ended, and returns its end.
    int findBlock(ByteOutput piece, int start) {
        byte[] data = piece.array();
        int end = Math.min(piece.size(), start + BLOCK_BYTES);
        int position = start;
        count = 0;
        if (start == 0) {
            startPiece(end);
            tokens[count++] = Tokens.ofLiteral(data[position++]);
        }
        int searchEnd = Math.min(end, piece.size() - Long.BYTES);
        while (position < searchEnd) {
            position = findRun(data, position, Math.min(searchEnd, position + RUN_BYTES), piece.size());
        }
        while (position < end) {
            tokens[count++] = Tokens.ofLiteral(data[position++]);
        }
        tokens[count++] = Alphabet.END_OF_BLOCK;
        tokens[count] = Tokens.NOTHING;
        count += count % 2;
        return position;
    }

    private void startPiece(int longestBlock) {
        Arrays.fill(latest, (char) 0);
        Arrays.fill(latestWords, (char) 0);
        int mostTokens = longestBlock + Alphabet.MAX_LENGTH;
        if (tokens.length < mostTokens) {
            tokens = new int[mostTokens];
        }
    }

    /// The tuned loop. It is one method because any call left in it would push all of its state out of registers.
    private int findRun(byte[] data, int start, int end, int size) {
        char[] table = latest;
        char[] wordTable = latestWords;
        int[] found = tokens;
        int next = count;
        int position = start;
        while (position < end) {
            long word = Words.getLong(data, position);
            int slot = slot(word);
            int distance = ((position - 1 - table[slot]) & (Alphabet.MAX_DISTANCE - 1)) + 1;
            table[slot] = (char) position;
            long difference = word ^ Words.getLong(data, position - distance);
            if (difference << IGNORED_BITS != 0) {
                found[next++] = Tokens.ofLiteral((byte) word);
                position++;
                continue;
            }

            int wordSlot = (int) ((word * GOLDEN_RATIO) >>> (Long.SIZE - WORD_HASH_BITS));
            int wordDistance = ((position - 1 - wordTable[wordSlot]) & (Alphabet.MAX_DISTANCE - 1)) + 1;
            wordTable[wordSlot] = (char) position;
            if (difference != 0 && word == Words.getLong(data, position - wordDistance)) {
                distance = wordDistance;
                difference = 0;
            }

            int length = equalBytes(difference);
            if (difference == 0) {
                int most = Math.min(Alphabet.MAX_LENGTH, size - position);
                do {
                    int at = position + length;
                    difference = Words.getLong(data, at) ^ Words.getLong(data, at - distance);
                    length += equalBytes(difference);
                } while (difference == 0 && length < most);
                length = Math.min(length, most);
            }
            found[next++] = Tokens.ofLength(length);
            found[next++] = Tokens.ofDistance(distance);

            // Of the positions within the match, the two at each end are worth remembering.
            table[slot(word >>> Byte.SIZE)] = (char) (position + 1);
            table[slot(word >>> Short.SIZE)] = (char) (position + 2);
            position += length;
            long tail = Words.getLong(data, position - 2);
            table[slot(tail)] = (char) (position - 2);
            table[slot(tail >>> Byte.SIZE)] = (char) (position - 1);
        }
        count = next;
        return position;
    }

    private static int slot(long word) {
        return (int) ((word * HASH_FACTOR) >>> (Long.SIZE - HASH_BITS));
    }

    private static int equalBytes(long difference) {
        return Long.numberOfTrailingZeros(difference) / Byte.SIZE;
    }
}
