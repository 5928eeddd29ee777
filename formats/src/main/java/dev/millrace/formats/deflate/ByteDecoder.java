package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.Words;

/// Decodes into plain bytes.
final class ByteDecoder extends BlockDecoder {
    ByteDecoder(BitInput in, BlockHeader header) {
        super(in, header, Byte.BYTES);
    }

    @Override
    void writeLiteral(byte[] window, int at, int literal) {
        window[at] = (byte) literal;
    }

    /// It is one method because any call left in it would push all of its state out of registers.
    ///
    /// The low six bits of `held` count the bits of `bits` that come before byte `next`. The rest are rubbish,
    /// so that whole entries can be subtracted from it. A refill needs no branch: it lays the next word over
    /// what is held, and counts as many whole bytes as fit. All 64 bits are then true, which is enough for two
    /// entries, a distance, and a look at the entry after them.
    @Override
    int decodeUsual(byte[] window, int start, int limit) {
        int[] literals = literalTable.entries();
        int[] distances = distanceTable.entries();
        byte[] data = in.data();
        int lastWord = in.limit() - Long.BYTES;
        long bits = Words.getLong(data, in.byteIndex()) >>> in.bitIndex();
        int next = in.byteIndex() + REFILLED_BITS / Byte.SIZE;
        int held = REFILLED_BITS - in.bitIndex();
        int end = start;
        int entry = lookUp(literals, bits);
        while (end < limit && next <= lastWord) {
            bits |= Words.getLong(data, next) << held;
            next += (~held & REFILLED_BITS) / Byte.SIZE;
            held |= REFILLED_BITS;

            end = LiteralTable.writeLiterals(entry, window, end);
            bits >>>= entry;
            held -= entry;
            if (LiteralTable.hasOnlyLiterals(entry)) {
                entry = lookUp(literals, bits);
                end = LiteralTable.writeLiterals(entry, window, end);
                bits >>>= entry;
                held -= entry;
                if (LiteralTable.hasOnlyLiterals(entry)) {
                    entry = lookUp(literals, bits);
                    continue;
                }
            }

            int length = LiteralTable.length(entry);
            int distanceEntry = lookUp(distances, bits);
            int from = end - DistanceTable.distance(distanceEntry, bits);
            if (length == 0 || from < 0) {
                pendingLength = length;
                break;
            }
            bits >>>= distanceEntry;
            held -= distanceEntry;
            entry = lookUp(literals, bits);

            // Most matches are done after two words, whatever their length, so no branch has to guess it.
            int to = end;
            end += length;
            if (to - from >= Long.BYTES) {
                copyWord(window, from, to);
                copyWord(window, from + Long.BYTES, to + Long.BYTES);
                from += 2 * Long.BYTES;
                to += 2 * Long.BYTES;
            }
            while (to < end) {
                // While the gap is less than a word, only that much of a copy is right, and the gap doubles.
                copyWord(window, from, to);
                int copied = Math.min(to - from, Long.BYTES);
                to += copied;
                from += copied & Long.BYTES;
            }
        }
        in.seek((long) next * Byte.SIZE - (held & HELD_MASK));
        return end;
    }
}
